package dev.cadastre.core.metrics;

import static dev.cadastre.core.shape.Containers.listOf;
import static dev.cadastre.core.shape.Containers.oneOrMore;
import static dev.cadastre.core.shape.Scalars.text;
import static java.util.Objects.requireNonNull;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Declared;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.governance.NameShapes;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.FileFormat;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.support.Lazy;
import dev.cadastre.core.yaml.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A project's metrics.
 *
 * @param all none while the file has a fault
 * @param notices that the file is another tool's, which must not fail a project that has long kept it there
 */
public record Metrics(List<Metric> all, List<Finding> faults, List<Finding> notices) {
    private static final Struct METRIC = new Struct()
            .required("name", text(), "What people call it.")
            .required("owner", text(), "One team from teams.yaml, never a person.")
            .required("definition", text(), "How it is computed, in words or SQL.")
            .required(
                    "source",
                    Scalars.parsed("a table's name", "Write it as source:namespace.table.", Metrics::requireOneTable),
                    "The table that it is computed from.")
            .optional("columns", oneOrMore(NameShapes.COLUMN), "The columns of that table that it reads.")
            .optional("grain", oneOrMore(text()), "What one value stands for.")
            .optional("filters", oneOrMore(text()), "Which rows are left out.")
            .optional("timezone", Scalars.timeZone(), "The zone in which its days begin.")
            .optional("late_events", text(), "What happens to data that arrives late.")
            .optional("differs", text(), "How it differs from another metric of the same name.")
            .refusing("Call it source.", "table", "dataset", "source_table")
            .refusing("Call it definition.", "description", "sql")
            .refusingNull("name", "owner", "definition", "source");

    public static final FileFormat FORMAT = new FileFormat(
            "metrics",
            "Cadastre: metrics.yaml",
            new Struct().optional("metrics", listOf(METRIC), "One entry for each definition."));

    public static Metrics read(Layout layout) {
        String file = layout.metrics();
        if (file == null) {
            return new Metrics(List.of(), List.of(), List.of());
        }
        Faults faults = new Faults(file, null);
        Node.Mapping content = layout.read(FORMAT, file, faults);
        if (faults.isEmpty()) {
            return new Metrics(
                    content.items("metrics").stream()
                            .map(item -> bind((Node.Mapping) item, faults))
                            .toList(),
                    List.of(),
                    List.of());
        }
        Node any = layout.readAnyForm(file);
        return any == null || hasDefinition(any)
                ? new Metrics(List.of(), faults.findings(), List.of())
                : new Metrics(List.of(), List.of(), List.of(unread(faults.place(1))));
    }

    /** The datasets that each source, as typed, may stand for. A name with its source stands for itself. */
    public Map<String, List<DatasetName>> sources(Set<DatasetName> names) {
        Supplier<Map<String, List<DatasetName>>> byPath = new Lazy<>(
                () -> names.stream().sorted().collect(Collectors.groupingBy(name -> NameSyntax.join(name.path()))));
        Map<String, List<DatasetName>> sources = new HashMap<>();
        for (Metric metric : all) {
            sources.computeIfAbsent(
                    metric.source().value(),
                    typed -> NameSyntax.sourceSeparator(typed) < 0
                            ? byPath.get().getOrDefault(NameSyntax.join(NameSyntax.split(typed)), List.of())
                            : List.of(DatasetName.parse(typed)));
        }
        return sources;
    }

    /** Each metric, under every dataset that may be its source. */
    public Map<DatasetName, List<Metric>> bySource(Set<DatasetName> names) {
        Map<String, List<DatasetName>> sources = sources(names);
        Map<DatasetName, List<Metric>> bySource = new HashMap<>();
        for (Metric metric : all) {
            sources.getOrDefault(metric.source().value(), List.of())
                    .forEach(source -> bySource.computeIfAbsent(source, unused -> new ArrayList<>())
                            .add(metric));
        }
        return bySource;
    }

    private static boolean hasDefinition(Node node) {
        if (node instanceof Node.Mapping keys) {
            return keys.entry("definition") != null
                    || keys.entries().stream().map(Node.Entry::value).anyMatch(Metrics::hasDefinition);
        }
        return node instanceof Node.Sequence list && list.items().stream().anyMatch(Metrics::hasDefinition);
    }

    private static Finding unread(Place place) {
        return Finding.of(
                Code.METRICS_UNREAD,
                null,
                place,
                "Nothing in it has a `definition`, so it is taken for another tool's file, and no metric is tested.",
                "List each metric under `metrics` with name, owner, definition and source, or move the file out of governance/.");
    }

    private static void requireOneTable(String name) {
        if (!NamePattern.parse(name).isExact()) {
            throw new IllegalArgumentException("it is a pattern");
        }
        if (NameSyntax.sourceSeparator(name) >= 0) {
            DatasetName unused = DatasetName.parse(name);
        }
    }

    private static Metric bind(Node.Mapping keys, Faults faults) {
        String zone = keys.text("timezone");
        return new Metric(
                required(keys, "name", faults).value(),
                faults.place(keys.lineOf("name")),
                required(keys, "owner", faults),
                required(keys, "definition", faults).value(),
                required(keys, "source", faults),
                keys.items("columns").stream()
                        .map(item -> new Declared<>(ColumnPath.parse(textOf(item)), faults.place(item.line())))
                        .toList(),
                keys.items("grain").stream().map(Metrics::textOf).toList(),
                keys.items("filters").stream().map(Metrics::textOf).toList(),
                zone == null ? null : Scalars.asZone(zone),
                keys.text("late_events"),
                keys.text("differs"),
                keys.entries().stream()
                        .map(Node.Entry::key)
                        .collect(Collectors.toMap(
                                key -> key.text().toLowerCase(Locale.ROOT), Node.Scalar::line, Math::min)));
    }

    private static Declared<String> required(Node.Mapping keys, String key, Faults faults) {
        return new Declared<>(requireNonNull(keys.text(key)), faults.place(keys.lineOf(key)));
    }

    private static String textOf(Node scalar) {
        return ((Node.Scalar) scalar).text().strip();
    }
}
