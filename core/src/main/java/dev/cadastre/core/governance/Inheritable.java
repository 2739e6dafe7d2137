package dev.cadastre.core.governance;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.contract.Entity;
import dev.cadastre.core.contract.Tag;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.yaml.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a table takes from the _defaults.yaml files above it, unless it gives its own.
 *
 * @param places where the values without a place of their own are declared: by key, and a tag's by {@code tags.NAME}
 * @param entity the contract's entity whose table or quarantine it is, which then overrules both
 * @param quarantine whether it is that entity's quarantine
 */
public record Inheritable(
        @Nullable Declared<String> owner,
        @Nullable Declared<String> domain,
        Tier tier,
        Map<String, String> tags,
        Identity identity,
        @Nullable String descriptionsFrom,
        Promises promises,
        Map<String, Place> places,
        @Nullable Entity entity,
        boolean quarantine) {
    private static final List<String> PLACED_KEYS =
            List.of("tier", "filters", "timezone", "late_events", "visibility", "descriptions_from");

    public static final Inheritable NONE =
            new Inheritable(null, null, Tier.BRONZE, Map.of(), Identity.ID, null, Promises.NONE, Map.of(), null, false);

    /** These settings under a nearer file's: its values win, tags merge key by key, and a blank overrides nothing. */
    Inheritable under(Node.Mapping file, Faults faults) {
        String from = file.text("descriptions_from");
        return new Inheritable(
                declared(file, "owner", owner, faults),
                declared(file, "domain", domain, faults),
                requireNonNullElse(Scalars.asChoice(file.text("tier"), Tier.values()), tier),
                merge(file.mapping("tags")),
                requireNonNullElse(Scalars.asChoice(file.text("identity"), Identity.values()), identity),
                from == null ? descriptionsFrom : generator(from.toLowerCase(Locale.ROOT)),
                PromiseFormat.read(file, promises, faults),
                placesWith(file, faults),
                entity,
                quarantine);
    }

    /** These settings under a contract's. */
    Inheritable under(Entity landed) {
        Map<String, String> merged = new TreeMap<>(tags);
        merged.keySet().removeIf(key -> landed.tag(key) != null);
        merged.putAll(landed.tagValues());
        Map<String, Place> lines = new HashMap<>(places);
        lines.put("tier", landed.place());
        landed.tags().forEach((key, tag) -> lines.put("tags." + key, tag.place()));
        Tag team = landed.ownerTag();
        return new Inheritable(
                team == null ? owner : new Declared<>(team.value(), team.place()),
                new Declared<>(landed.domain(), landed.place()),
                Tier.BRONZE,
                merged,
                identity,
                descriptionsFrom,
                promises,
                lines,
                landed,
                false);
    }

    /** A landed table's settings as its quarantine has them: what protects rows, and no promise that rows arrive. */
    Inheritable inQuarantine() {
        Promises kept = new Promises(
                null,
                List.of(),
                null,
                List.of(),
                promises.timezone(),
                null,
                promises.retention(),
                promises.retention() == null ? null : Quarantine.TIME,
                promises.residency(),
                false);
        return new Inheritable(owner, domain, tier, tags, Identity.ID, null, kept, places, entity, true);
    }

    public Inheritable withIdentity(Identity other) {
        return new Inheritable(
                owner, domain, tier, tags, other, descriptionsFrom, promises, places, entity, quarantine);
    }

    /** The line that gives a tag, when a contract does. */
    public @Nullable Place contractLineOf(String key) {
        Tag tag = entity == null ? null : entity.tag(key);
        return tag == null ? null : tag.place();
    }

    public @Nullable String ownerName() {
        return owner == null ? null : owner.value();
    }

    public @Nullable String domainName() {
        return domain == null ? null : domain.value();
    }

    private static @Nullable String generator(String from) {
        return from.equals(GovernanceFormats.DESCRIPTIONS_FROM_FILE) ? null : from;
    }

    private static @Nullable Declared<String> declared(
            Node.Mapping file, String key, @Nullable Declared<String> inherited, Faults faults) {
        String text = file.text(key);
        return text == null ? inherited : new Declared<>(text, faults.place(file.lineOf(key)));
    }

    private Map<String, Place> placesWith(Node.Mapping file, Faults faults) {
        Map<String, Place> merged = new HashMap<>();
        for (String key : PLACED_KEYS) {
            if (file.get(key) != null) {
                merged.put(key, faults.place(file.lineOf(key)));
            }
        }
        for (Node.Entry tag : file.mapping("tags").entries()) {
            if (!tag.value().isBlank()) {
                merged.put("tags." + tag.key().text(), faults.place(tag.key().line()));
            }
        }
        // Most tables add nothing, and a large estate then holds one copy.
        if (merged.isEmpty()) {
            return places;
        }
        places.forEach(merged::putIfAbsent);
        return Map.copyOf(merged);
    }

    private Map<String, String> merge(Node.Mapping nearer) {
        if (nearer.entries().isEmpty()) {
            return tags;
        }
        Map<String, String> merged = new TreeMap<>(tags);
        for (Node.Entry tag : nearer.entries()) {
            if (tag.value() instanceof Node.Scalar value && !value.isBlank()) {
                merged.put(tag.key().text(), value.text());
            }
        }
        return merged;
    }
}
