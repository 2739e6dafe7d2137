package dev.cadastre.core.drift;

import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Upstream;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameIndex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the tables whose edges a selection is about, from the files alone. */
final class Flow {
    private final Governance governance;
    private final Set<DatasetName> selected = new HashSet<>();
    private final Map<DatasetName, List<DatasetName>> inputs = new HashMap<>();
    private final Map<DatasetName, List<DatasetName>> outputs = new HashMap<>();

    /** The further names are those of selected datasets that no file may mention. */
    Flow(Governance governance, Selection selection, Set<DatasetName> further) {
        this.governance = governance;
        Map<DatasetName, List<Upstream>> declared = new HashMap<>();
        governance.files().forEach((name, file) -> declared.put(name, Upstream.of(file)));
        Set<DatasetName> known = new HashSet<>(further);
        known.addAll(governance.layout().tables().keySet());
        declared.values().stream()
                .flatMap(List::stream)
                .map(Upstream::exact)
                .filter(Objects::nonNull)
                .forEach(known::add);
        NameIndex index = new NameIndex(known);
        declared.forEach((table, upstreams) -> upstreams.stream()
                .flatMap(upstream -> index.matching(upstream.pattern()).stream())
                .forEach(input -> {
                    inputs.computeIfAbsent(table, unused -> new ArrayList<>()).add(input);
                    outputs.computeIfAbsent(input, unused -> new ArrayList<>()).add(table);
                }));
        known.stream().filter(selection::contains).forEach(selected::add);
    }

    /** The selected tables, those that they are built from, and those built from them, at any distance. */
    List<TableFile> whole() {
        Set<DatasetName> names = reach(inputs);
        names.addAll(reach(outputs));
        return filesOf(names);
    }

    /** The tables built from the selected ones, at any distance. */
    List<TableFile> downstream() {
        return filesOf(reach(outputs).stream()
                .flatMap(name -> outputs.getOrDefault(name, List.of()).stream())
                .collect(Collectors.toSet()));
    }

    private Set<DatasetName> reach(Map<DatasetName, List<DatasetName>> edges) {
        Set<DatasetName> reached = new HashSet<>(selected);
        Deque<DatasetName> waiting = new ArrayDeque<>(selected);
        while (!waiting.isEmpty()) {
            edges.getOrDefault(waiting.remove(), List.of()).stream()
                    .filter(reached::add)
                    .forEach(waiting::add);
        }
        return reached;
    }

    private List<TableFile> filesOf(Set<DatasetName> names) {
        return governance.files().values().stream()
                .filter(file ->
                        names.contains(file.dataset()) && !file.upstream().isEmpty())
                .toList();
    }
}
