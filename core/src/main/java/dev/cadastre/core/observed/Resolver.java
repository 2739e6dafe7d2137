package dev.cadastre.core.observed;

import dev.cadastre.core.events.EventName;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Says which dataset each name stands for: by location, then symlink, then alias. */
final class Resolver {
    private final Locations locations;
    private final Aliases aliases;

    Resolver(Project project, KnownDatasets known) {
        this.locations = new Locations(project, known);
        this.aliases = new Aliases(project, known);
    }

    /** The dataset of this name, and of every name that symlinks join it to. */
    Map<Name, DatasetName> resolve(Name start) {
        Set<Name> joined = reach(start, name -> true);
        Map<Name, DatasetName> nodes = new HashMap<>();
        for (Name name : joined) {
            DatasetName own = ownMatch(name);
            if (own != null) {
                nodes.put(name, own);
            }
        }
        if (!nodes.isEmpty() && nodes.size() < joined.size()) {
            spread(nodes);
        }
        for (Name name : joined) {
            if (!nodes.containsKey(name)) {
                Set<Name> unknown = reach(name, other -> !nodes.containsKey(other));
                DatasetName node = nameFor(unknown);
                unknown.forEach(other -> nodes.put(other, node));
            }
        }
        return nodes;
    }

    private @Nullable DatasetName ownMatch(Name name) {
        Set<DatasetName> located = located(List.of(name));
        located = located.isEmpty() ? located(name.links()) : located;
        return located.size() == 1 ? located.iterator().next() : first(List.of(name), aliases::known);
    }

    private Set<DatasetName> located(List<Name> names) {
        Set<DatasetName> tables = new HashSet<>();
        for (Name name : names) {
            DatasetName table = name.isLocation() ? locations.tableAt(name.identity.name()) : null;
            if (table != null) {
                tables.add(table);
            }
        }
        return tables;
    }

    /** Gives each name the nearest known dataset. One that is as near to two gets neither, and passes none on. */
    private static void spread(Map<Name, DatasetName> nodes) {
        Set<Name> visited = new HashSet<>(nodes.keySet());
        List<Name> front = new ArrayList<>(visited);
        while (!front.isEmpty()) {
            Map<Name, Set<DatasetName>> offers = new HashMap<>();
            for (Name name : front) {
                name.neighbours().stream()
                        .filter(next -> !visited.contains(next))
                        .forEach(next -> offers.computeIfAbsent(next, unused -> new HashSet<>())
                                .add(nodes.get(name)));
            }
            visited.addAll(offers.keySet());
            offers.values().removeIf(offered -> offered.size() > 1);
            offers.forEach((name, offered) -> nodes.put(name, offered.iterator().next()));
            front = new ArrayList<>(offers.keySet());
        }
    }

    private DatasetName nameFor(Set<Name> unknown) {
        List<Name> names = new ArrayList<>(unknown);
        names.sort(Name.PREFERRED);
        DatasetName expected = first(names, aliases::expected);
        return expected != null ? expected : plain(names.get(0).spelling());
    }

    /** The name of a dataset that is known only from lineage. */
    static DatasetName plain(EventName name) {
        return new DatasetName(name.namespace(), Uris.parts(name.name()));
    }

    private static @Nullable DatasetName first(List<Name> names, Function<EventName, @Nullable DatasetName> match) {
        for (Name name : names) {
            for (EventName spelling : name.spellings) {
                DatasetName found = match.apply(spelling);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    private static Set<Name> reach(Name start, Predicate<Name> admitted) {
        List<Name> near = start.neighbours();
        if (near.isEmpty()) {
            return Set.of(start);
        }
        Set<Name> reached = new HashSet<>(List.of(start));
        Deque<Name> waiting = new ArrayDeque<>(near);
        while (!waiting.isEmpty()) {
            Name name = waiting.pop();
            if (admitted.test(name) && reached.add(name)) {
                waiting.addAll(name.neighbours());
            }
        }
        return reached;
    }
}
