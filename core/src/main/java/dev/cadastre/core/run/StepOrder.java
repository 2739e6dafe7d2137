package dev.cadastre.core.run;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Puts a table's writers before its readers. Of its writers, the one that makes it is first, and the rest go by name. */
final class StepOrder {
    private final Map<DatasetName, List<Step>> writers = new HashMap<>();
    private final Map<String, Step> steps = new TreeMap<>();

    StepOrder(List<Step> all) {
        all.forEach(step -> steps.put(step.name(), step));
        for (Step step : steps.values()) {
            List<Step> others = writers.computeIfAbsent(step.target().dataset(), unused -> new ArrayList<>());
            if (step.action().makesTable()
                    && !others.isEmpty()
                    && others.get(0).action().makesTable()) {
                throw Statements.refused(
                        step.pipeline(),
                        step.target().dataset() + " is also made by "
                                + others.get(0).name() + ".",
                        "Let one pipeline make it, and the other INSERT INTO it.");
            }
            others.add(step.action().makesTable() ? 0 : others.size(), step);
        }
    }

    /** The names of the pipelines that must have succeeded before this one. */
    Set<String> needs(Step step) {
        Set<String> needs = new TreeSet<>();
        DatasetName target = step.target().dataset();
        requireNonNull(writers.get(target)).stream()
                .map(Step::name)
                .takeWhile(writer -> !writer.equals(step.name()))
                .forEach(needs::add);
        for (Step.Mention read : step.reads()) {
            if (!read.dataset().equals(target)) {
                writers.getOrDefault(read.dataset(), List.of()).forEach(writer -> needs.add(writer.name()));
            }
        }
        return needs;
    }

    List<Step> sorted() {
        Map<String, Set<String>> waiting = new TreeMap<>();
        steps.forEach((name, step) -> waiting.put(name, needs(step)));
        List<Step> sorted = new ArrayList<>();
        while (!waiting.isEmpty()) {
            String next = waiting.entrySet().stream()
                    .filter(entry -> entry.getValue().isEmpty())
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElseThrow(() -> cycle(waiting));
            waiting.remove(next);
            waiting.values().forEach(needs -> needs.remove(next));
            sorted.add(requireNonNull(steps.get(next)));
        }
        return sorted;
    }

    /** Each that is left waits for another, so following any of them leads into a cycle. */
    private CadastreException cycle(Map<String, Set<String>> waiting) {
        List<String> path = new ArrayList<>();
        String name = waiting.keySet().iterator().next();
        while (!path.contains(name)) {
            path.add(name);
            name = requireNonNull(waiting.get(name)).iterator().next();
        }
        path.add(name);
        return Statements.refused(
                requireNonNull(steps.get(name)).pipeline(),
                "The pipelines form a cycle: " + String.join(" needs ", path.subList(path.indexOf(name), path.size()))
                        + ".",
                "Break the cycle, or run them one at a time by name.");
    }
}
