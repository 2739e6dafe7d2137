package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.graph.GraphJson;
import dev.cadastre.core.graph.Impact;
import dev.cadastre.core.graph.Walk;
import dev.cadastre.core.report.TextTable;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(description = "Show what a change to a dataset or column could break, and whose it is.", sortOptions = false)
final class ImpactCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Mixin
    private GraphOptions graph;

    @Override
    public Integer call() {
        return graph.answer(cli, (atlas, observed) -> {
            Impact impact = atlas.impact(observed, graph.dataset, graph.column);
            return new GraphOptions.Answer(impact.walk(), GraphJson.of(impact), () -> text(impact));
        });
    }

    private static List<String> text(Impact impact) {
        Walk walk = impact.walk();
        List<String> lines = new ArrayList<>();
        lines.add(
                impact.tables().isEmpty()
                                && impact.consumers().isEmpty()
                                && impact.metrics().isEmpty()
                        ? "Nothing is known to read " + walk.label(walk.start())
                                + ", from events, pipelines/, views or the files."
                        : "A change to " + walk.label(walk.start()) + " reaches " + reach(impact) + ".");
        section(
                lines,
                List.of("Table", "Tier", "Owner", "Steps", walk.byColumn() ? "Columns" : ""),
                impact.tables(),
                table -> List.of(
                        table.node().dataset().toString(),
                        table.node().tier() == null
                                ? "-"
                                : Words.spelling(table.node().tier()),
                        requireNonNullElse(table.node().owner(), "-"),
                        Integer.toString(table.node().depth()),
                        walk.byColumn() ? columns(table) : ""));
        section(
                lines,
                List.of("Consumer", "Reads"),
                impact.consumers(),
                consumer -> List.of(consumer.name().toString(), Words.list(consumer.reads(), 3)));
        section(
                lines,
                List.of("Metric", "Owner", "Source", walk.byColumn() ? "Columns" : ""),
                impact.metrics(),
                measure -> List.of(
                        measure.metric().name(),
                        measure.metric().owner().value(),
                        measure.source().dataset().toString(),
                        walk.byColumn() && measure.columns().isEmpty() ? "any" : Words.list(measure.columns(), 5)));
        boolean anyMetric = !impact.metrics().isEmpty();
        section(
                lines,
                List.of("Owner", "Contact", "Tables", anyMetric ? "Metrics" : ""),
                impact.owners(),
                owner -> List.of(
                        requireNonNullElse(owner.team(), "nobody"),
                        requireNonNullElse(owner.contact(), "-"),
                        Words.number(owner.tables().size()),
                        anyMetric ? Words.number(owner.metrics().size()) : ""));
        walk.doubts().forEach(doubt -> lines.add("Note: " + doubt));
        return lines;
    }

    private static String reach(Impact impact) {
        String tables = Words.count(impact.tables().size(), "table");
        String consumers = Words.count(impact.consumers().size(), "consumer");
        return impact.metrics().isEmpty()
                ? tables + " and " + consumers
                : tables + ", " + consumers + " and "
                        + Words.count(impact.metrics().size(), "metric");
    }

    private static String columns(Impact.Table table) {
        if (table.columns().isEmpty()) {
            return "any";
        }
        return Words.list(table.columns(), 5) + (table.everyRow() ? "; perhaps any" : "");
    }

    private static <T> void section(
            List<String> lines, List<String> heading, List<T> items, Function<T, List<String>> row) {
        if (!items.isEmpty()) {
            lines.add("");
            lines.addAll(TextTable.lines(
                    Stream.concat(Stream.of(heading), items.stream().map(row)).toList(), false));
        }
    }
}
