package dev.cadastre.core.observed;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.events.Addresses;
import dev.cadastre.core.events.DatasetRecord;
import dev.cadastre.core.events.EventName;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One way to address a dataset, in all its spellings, with the symlinks from it and to it. */
final class Name {
    /** The name that a dataset outside the sources goes by: a table's before a path, and a new one before an old. */
    static final Comparator<Name> PREFERRED = Comparator.comparing(Name::isLocation)
            .thenComparing(name -> name.links.isEmpty())
            .thenComparing(Name::spelling);

    final EventName identity;
    final List<EventName> spellings = new ArrayList<>(1);
    final List<DatasetRecord> records = new ArrayList<>(1);
    final List<Writing> writtenBy = new ArrayList<>(1);
    final List<Writing> readBy = new ArrayList<>();

    private List<Name> links = List.of();
    /** Those that link here, by the namespace within which two names mean two tables. */
    private final Map<String, Set<Name>> claims = new HashMap<>();

    private @Nullable DatasetName node;

    Name(EventName identity) {
        this.identity = identity;
    }

    boolean isLocation() {
        return identity.namespace().isEmpty();
    }

    EventName spelling() {
        return Collections.min(spellings);
    }

    /** Null until names have been resolved. */
    @Nullable
    DatasetName resolved() {
        return node;
    }

    DatasetName node() {
        return requireNonNull(node);
    }

    void resolveTo(DatasetName node) {
        this.node = node;
    }

    /** Takes a spelling's newest record, and gives back the one before. */
    @Nullable
    DatasetRecord replace(DatasetRecord newest) {
        for (int index = 0; index < records.size(); index++) {
            if (records.get(index).name().equals(newest.name())) {
                return records.set(index, newest);
            }
        }
        records.add(newest);
        return null;
    }

    /** Replaces its symlinks, and reports each name that may now stand for something else. */
    void link(List<Name> targets, Consumer<Name> affected) {
        if (targets.equals(links)) {
            return;
        }
        affected.accept(this);
        neighbours().forEach(affected);
        for (Name target : links) {
            Set<Name> rivals = target.rivalsOf(this);
            rivals.remove(this);
            if (rivals.size() == 1) {
                rivals.forEach(affected);
            }
        }
        links = targets;
        for (Name target : links) {
            Set<Name> rivals = target.rivalsOf(this);
            if (rivals.size() == 1) {
                rivals.forEach(affected);
                affected.accept(target);
            }
            rivals.add(this);
        }
    }

    List<Name> links() {
        return links;
    }

    /** Its own symlinks that can be trusted. */
    private List<Name> targets() {
        return links.isEmpty()
                ? List.of()
                : links.stream().filter(this::follows).toList();
    }

    /** The names that a trusted symlink joins it to, either way. */
    List<Name> neighbours() {
        if (claims.isEmpty()) {
            return targets();
        }
        List<Name> neighbours = new ArrayList<>(targets());
        claims.values()
                .forEach(owners ->
                        owners.stream().filter(owner -> owner.follows(this)).forEach(neighbours::add));
        return neighbours;
    }

    /** Producers send a warehouse or a database as the symlink of every table in it. That joins none of them. Paths that name one table are the places where it has lain. */
    private boolean follows(Name target) {
        return target.rivalsOf(this).size() == 1
                || (isLocation() && !target.isLocation() && Addresses.isTable(target.identity))
                || bearsNameOf(target)
                || target.bearsNameOf(this);
    }

    private Set<Name> rivalsOf(Name owner) {
        return claims.computeIfAbsent(owner.identity.namespace(), unused -> new HashSet<>(2));
    }

    /** Whether this is named after that table. Catalogs put a UUID after the name of a table's folder. */
    private boolean bearsNameOf(Name table) {
        if (table.isLocation()) {
            return false;
        }
        String own = lastPart();
        String other = table.lastPart();
        return own.equals(other)
                || (isLocation()
                        && own.startsWith(other)
                        && own.substring(other.length()).matches("[-_][\\p{XDigit}-]{32,}"));
    }

    private String lastPart() {
        String name = identity.name();
        return name.substring(name.lastIndexOf(isLocation() ? '/' : '.') + 1).toLowerCase(Locale.ROOT);
    }
}
