package dev.cadastre.core.monitor;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.health.Reading;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the furthest trouble upstream. Every dataset there must have been examined. */
record Causes(
        Map<DatasetName, Sheet> sheets,
        Function<DatasetName, List<DatasetName>> inputsOf,
        Drifts drifts,
        Survey survey) {
    static final int MOST_QUOTED = 3;

    @Nullable
    Cause of(DatasetName dataset) {
        Ancestors ancestors = Ancestors.of(dataset, inputsOf);
        List<DatasetName> troubled = ancestors.nearestFirst().stream()
                .filter(name ->
                        !broken(name).isEmpty() || drift(name, ancestors).isPresent())
                .toList();
        if (troubled.isEmpty()) {
            return null;
        }
        DatasetName furthest = troubled.get(troubled.size() - 1);
        List<String> trouble = new ArrayList<>();
        broken(furthest).stream().limit(MOST_QUOTED).map(Findings::statement).forEach(trouble::add);
        drift(furthest, ancestors).ifPresent(trouble::add);
        return Cause.of(
                furthest,
                String.join(" ", trouble),
                troubled.subList(0, troubled.size() - 1),
                survey.project(),
                survey.governance());
    }

    private Optional<String> drift(DatasetName name, Ancestors ancestors) {
        return drifts.of(name, requireNonNull(ancestors.readers().get(name)));
    }

    private List<Reading> broken(DatasetName name) {
        return requireNonNull(sheets.get(name)).readings.stream()
                .filter(Reading::spreads)
                .toList();
    }
}
