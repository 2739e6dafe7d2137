package dev.cadastre.core.observed;

import dev.cadastre.core.events.Production;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.name.DatasetName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Production} in the graph, with the derivations that it gives under the present names. */
final class Writing {
    /** A recipe, as far as it decides the columns. */
    record Method(boolean isQuery, String text, List<Name> inputs) {}

    /** Works out a method's columns when they are asked for. */
    interface Columns {
        Supplier<ColumnLineage> of(Method method, DatasetName output, List<DatasetName> inputs);
    }

    private record Worked(Method method, List<DatasetName> inputs, Supplier<ColumnLineage> columns) {}

    private final Name output;
    private String producer = "";
    private Instant lastSeen = Instant.EPOCH;
    private Map<Name, Instant> inputs = Map.of();
    private List<Method> methods = List.of();
    /** Kept across runs, which mostly change nothing but the time. */
    private List<Worked> worked = List.of();

    private @Nullable List<Derivation> derivations;

    Writing(Name output) {
        this.output = output;
        output.writtenBy.add(this);
    }

    void update(Production production, Map<Name, Instant> read, List<Method> recipes) {
        inputs.keySet().stream().filter(input -> !read.containsKey(input)).forEach(input -> input.readBy.remove(this));
        read.keySet().stream().filter(input -> !inputs.containsKey(input)).forEach(input -> input.readBy.add(this));
        producer = production.producer();
        lastSeen = production.lastSeen();
        inputs = Map.copyOf(read);
        methods = List.copyOf(recipes);
        derivations = null;
    }

    /** For when a name or a schema that it rests on has changed. */
    void forget() {
        derivations = null;
        worked = List.of();
    }

    /** One for each way that its columns are made, and one for each time at which other inputs were last seen. */
    List<Derivation> derivations(Columns columns) {
        if (derivations != null) {
            return derivations;
        }
        Map<DatasetName, Instant> seen = new TreeMap<>();
        inputs.forEach(
                (input, time) -> seen.merge(input.node(), time, BinaryOperator.maxBy(Comparator.naturalOrder())));
        Set<DatasetName> others = new TreeSet<>(seen.keySet());
        List<Derivation> made = new ArrayList<>();
        List<Worked> kept = new ArrayList<>();
        for (Method method : methods) {
            Set<DatasetName> named = new TreeSet<>();
            method.inputs().forEach(input -> named.add(input.node()));
            Instant time = named.stream()
                    .map(input -> seen.getOrDefault(input, lastSeen))
                    .min(Comparator.naturalOrder())
                    .orElse(lastSeen);
            seen.forEach((input, when) -> {
                if (when.equals(time)) {
                    named.add(input);
                }
            });
            others.removeAll(named);
            Worked work = work(method, List.copyOf(named), columns);
            kept.add(work);
            made.add(derivation(work.inputs(), time, work.columns()));
        }
        Map<Instant, List<DatasetName>> byTime = new TreeMap<>(Comparator.reverseOrder());
        others.forEach(input -> byTime.computeIfAbsent(seen.get(input), unused -> new ArrayList<>())
                .add(input));
        byTime.forEach((time, read) -> made.add(derivation(List.copyOf(read), time, () -> ColumnLineage.UNKNOWN)));
        if (made.stream().noneMatch(derivation -> lastSeen.equals(derivation.lastSeen()))) {
            made.add(0, derivation(List.of(), lastSeen, () -> ColumnLineage.UNKNOWN));
        }
        worked = List.copyOf(kept);
        derivations = List.copyOf(made);
        return derivations;
    }

    private Worked work(Method method, List<DatasetName> read, Columns columns) {
        for (Worked earlier : worked) {
            if (earlier.method().equals(method) && earlier.inputs().equals(read)) {
                return earlier;
            }
        }
        return new Worked(method, read, columns.of(method, output.node(), read));
    }

    private Derivation derivation(List<DatasetName> read, Instant time, Supplier<ColumnLineage> columns) {
        return new Derivation(output.node(), read, Origin.OBSERVED, producer, null, time, columns);
    }
}
