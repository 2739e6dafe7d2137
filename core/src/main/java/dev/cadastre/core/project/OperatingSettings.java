package dev.cadastre.core.project;

import static dev.cadastre.core.shape.Containers.oneOrMore;
import static dev.cadastre.core.shape.Scalars.choice;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Node;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What cadastre.yaml says under {@code operating_model}. A threshold that it leaves out is null.
 *
 * @param upstreamRequired the tiers whose tables must declare what their jobs read, as {@code tier} spells them
 * @param forgetInputsAfter how long a table must have been written without an input, before that is no longer one
 * @param forgetReadersAfter how long a job must have left a deprecated table alone, before it is no longer a reader
 */
public record OperatingSettings(
        Set<GoldNeed> goldNeeds,
        @Nullable Integer maxGoldTables,
        @Nullable Integer maxGoldPercent,
        Set<String> upstreamRequired,
        Duration forgetInputsAfter,
        Duration forgetReadersAfter,
        @Nullable Duration unownedAfter) {
    /** Something that a gold table must have. */
    public enum GoldNeed {
        OWNER,
        FRESHNESS,
        GRAIN,
        CLASSIFICATION,
        LINEAGE
    }

    static final Struct KEYS = new Struct()
            .optional(
                    "gold_needs", oneOrMore(choice(GoldNeed.values())), "What a gold table must have; all by default.")
            .optional("max_gold_tables", Scalars.whole(0, Integer.MAX_VALUE), "The most tables that may be gold.")
            .optional("max_gold_percent", Scalars.whole(0, 100), "The greatest share of tables that may be gold.")
            .optional(
                    "upstream_required",
                    oneOrMore(choice("gold", "silver", "bronze")),
                    "The tiers whose tables must declare what their jobs read; gold by default.")
            .optional(
                    "forget_inputs_after",
                    Scalars.duration(),
                    "How long a table is written without an input before that no longer counts; 30d by default.")
            .optional(
                    "forget_readers_after",
                    Scalars.duration(),
                    "How long a job's last read of a deprecated table counts; 90d by default.")
            .optional(
                    "unowned_after",
                    Scalars.duration(),
                    "The age at which an unowned table is proposed for deprecation; 30d by default.");

    static OperatingSettings bind(Node.Mapping file) {
        Node.Mapping keys = file.mapping("operating_model");
        Set<GoldNeed> needs = EnumSet.allOf(GoldNeed.class);
        if (keys.get("gold_needs") != null) {
            Set<String> named = choices(keys, "gold_needs");
            needs.removeIf(need -> !named.contains(Words.spelling(need)));
        }
        return new OperatingSettings(
                needs,
                Scalars.asWhole(keys.text("max_gold_tables")),
                Scalars.asWhole(keys.text("max_gold_percent")),
                keys.get("upstream_required") == null ? Set.of("gold") : choices(keys, "upstream_required"),
                requireNonNullElse(duration(keys, "forget_inputs_after"), Duration.ofDays(30)),
                requireNonNullElse(duration(keys, "forget_readers_after"), Duration.ofDays(90)),
                duration(keys, "unowned_after"));
    }

    private static Set<String> choices(Node.Mapping keys, String key) {
        return keys.items(key).stream()
                .map(item -> ((Node.Scalar) item).text().strip().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    private static @Nullable Duration duration(Node.Mapping keys, String key) {
        String text = keys.text(key);
        return text == null ? null : Scalars.asDuration(text);
    }
}
