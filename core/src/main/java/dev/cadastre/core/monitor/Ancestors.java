package dev.cadastre.core.monitor;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.name.DatasetName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Everything upstream of one dataset. Distance is the longest way there, so that a source which the dataset also reads
 * directly still lies behind the tables that are made from it.
 *
 * @param nearestFirst without the dataset itself
 * @param readers for each of them, those among them and the dataset that read it
 */
record Ancestors(List<DatasetName> nearestFirst, Map<DatasetName, List<DatasetName>> readers) {
    static Ancestors of(DatasetName start, Function<DatasetName, List<DatasetName>> inputsOf) {
        Map<DatasetName, Integer> distance = new HashMap<>(Map.of(start, 0));
        Map<DatasetName, List<DatasetName>> readers = new HashMap<>();
        Set<DatasetName> settled = new HashSet<>();
        for (DatasetName reader : readersFirst(start, inputsOf)) {
            settled.add(reader);
            for (DatasetName input : inputsOf.apply(reader)) {
                // An edge back to what is settled closes a cycle.
                if (!settled.contains(input)) {
                    distance.merge(input, requireNonNull(distance.get(reader)) + 1, Math::max);
                    readers.computeIfAbsent(input, unused -> new ArrayList<>()).add(reader);
                }
            }
        }
        return new Ancestors(
                readers.keySet().stream()
                        .sorted(Comparator.comparing((DatasetName name) -> requireNonNull(distance.get(name)))
                                .thenComparing(Comparator.reverseOrder()))
                        .toList(),
                readers);
    }

    private static Deque<DatasetName> readersFirst(
            DatasetName start, Function<DatasetName, List<DatasetName>> inputsOf) {
        record Visit(DatasetName dataset, Iterator<DatasetName> inputs) {}
        Deque<DatasetName> order = new ArrayDeque<>();
        Set<DatasetName> seen = new HashSet<>(Set.of(start));
        Deque<Visit> path =
                new ArrayDeque<>(List.of(new Visit(start, inputsOf.apply(start).iterator())));
        while (!path.isEmpty()) {
            Iterator<DatasetName> inputs = path.element().inputs();
            if (!inputs.hasNext()) {
                order.push(path.pop().dataset());
                continue;
            }
            DatasetName input = inputs.next();
            if (seen.add(input)) {
                path.push(new Visit(input, inputsOf.apply(input).iterator()));
            }
        }
        return order;
    }
}
