package dev.cadastre.core.observed;

import dev.cadastre.core.events.EventName;
import dev.cadastre.core.events.Production;
import dev.cadastre.core.events.Recipe;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.name.DatasetName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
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

        Supplier<ColumnLineage> remainder(
                Supplier<ColumnLineage> older, List<Supplier<ColumnLineage>> later, DatasetName output);

        /** This writing, and the same job's under the output's other names. */
        List<Writing> alike(Writing writing);
    }

    private record Worked(
            Recipe recipe, Method method, List<DatasetName> inputs, Instant seen, Supplier<ColumnLineage> columns) {}

    private final Name output;
    private final EventName family;
    private String producer = "";
    private Instant lastSeen = Instant.EPOCH;
    private Map<Name, Instant> inputs = Map.of();
    private List<Map.Entry<Recipe, Method>> methods = List.of();

    /** Its columns are kept across runs, which mostly change nothing but the time. */
    private List<Worked> worked = List.of();

    private boolean workedIsCurrent;
    private @Nullable List<Derivation> derivations;

    Writing(Name output, EventName family) {
        this.output = output;
        this.family = family;
        output.writtenBy.add(this);
    }

    Name output() {
        return output;
    }

    Instant lastSeen() {
        return lastSeen;
    }

    boolean isOfOneJobWith(Writing other) {
        return family.equals(other.family);
    }

    void update(Production production, Map<Name, Instant> read, Map<Recipe, Method> recipes) {
        inputs.keySet().stream().filter(input -> !read.containsKey(input)).forEach(input -> input.readBy.remove(this));
        read.keySet().stream().filter(input -> !inputs.containsKey(input)).forEach(input -> input.readBy.add(this));
        producer = production.producer();
        lastSeen = production.lastSeen();
        inputs = Map.copyOf(read);
        methods = recipes.entrySet().stream().map(Map.Entry::copyOf).toList();
        workedIsCurrent = false;
        derivations = null;
    }

    /** For when a name or a schema that it rests on has changed. */
    void forget() {
        derivations = null;
        worked = List.of();
        workedIsCurrent = false;
    }

    /** For when the job has written the output under another name. */
    void reconsider() {
        derivations = null;
    }

    /** One for each way that its columns are made, and one for each time at which other inputs were last seen. */
    List<Derivation> derivations(Columns columns) {
        if (derivations != null) {
            return derivations;
        }
        List<Worked> rivals = new ArrayList<>();
        columns.alike(this).forEach(writing -> rivals.addAll(writing.worked(columns)));
        rivals.sort(
                Comparator.comparing((Worked rival) -> rival.recipe().time()).reversed());
        Map<DatasetName, Instant> others = seen();
        List<Derivation> made = new ArrayList<>();
        Set<List<Object>> shown = new HashSet<>();
        for (Worked work : worked(columns)) {
            Recipe recipe = work.recipe();
            if (recipe.text().isEmpty()
                    || rivals.stream().anyMatch(rival -> rival.recipe().deletes(recipe))
                    || !shown.add(List.of(work.method(), recipe.variant()))) {
                continue;
            }
            List<Supplier<ColumnLineage>> later = rivals.stream()
                    .filter(rival -> rival.recipe().rewrites(recipe))
                    .map(Worked::columns)
                    .toList();
            work.inputs().forEach(others::remove);
            made.add(derivation(
                    work.inputs(),
                    work.seen(),
                    later.isEmpty() ? work.columns() : columns.remainder(work.columns(), later, output.node())));
        }
        Map<Instant, List<DatasetName>> byTime = new TreeMap<>(Comparator.reverseOrder());
        others.forEach((input, time) ->
                byTime.computeIfAbsent(time, unused -> new ArrayList<>()).add(input));
        byTime.forEach((time, read) -> made.add(derivation(List.copyOf(read), time, () -> ColumnLineage.UNKNOWN)));
        if (made.stream().noneMatch(derivation -> lastSeen.equals(derivation.lastSeen()))) {
            made.add(0, derivation(List.of(), lastSeen, () -> ColumnLineage.UNKNOWN));
        }
        derivations = List.copyOf(made);
        return derivations;
    }

    private Map<DatasetName, Instant> seen() {
        Map<DatasetName, Instant> seen = new TreeMap<>();
        inputs.forEach(
                (input, time) -> seen.merge(input.node(), time, BinaryOperator.maxBy(Comparator.naturalOrder())));
        return seen;
    }

    private List<Worked> worked(Columns columns) {
        if (!workedIsCurrent) {
            Map<DatasetName, Instant> seen = seen();
            worked = methods.stream()
                    .map(each -> work(each.getKey(), each.getValue(), seen, columns))
                    .toList();
            workedIsCurrent = true;
        }
        return worked;
    }

    private Worked work(Recipe recipe, Method method, Map<DatasetName, Instant> seen, Columns columns) {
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
        List<DatasetName> read = List.copyOf(named);
        if (recipe.text().isEmpty()) {
            return new Worked(recipe, method, read, time, () -> ColumnLineage.UNKNOWN);
        }
        for (Worked earlier : worked) {
            if (earlier.method().equals(method) && earlier.inputs().equals(read)) {
                return new Worked(recipe, method, read, time, earlier.columns());
            }
        }
        return new Worked(recipe, method, read, time, columns.of(method, output.node(), read));
    }

    private Derivation derivation(List<DatasetName> read, Instant time, Supplier<ColumnLineage> columns) {
        return new Derivation(output.node(), read, Origin.OBSERVED, producer, null, time, columns);
    }
}
