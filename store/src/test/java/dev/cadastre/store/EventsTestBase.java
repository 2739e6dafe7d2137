package dev.cadastre.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.events.EventReader;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.events.LineageEvent;
import dev.cadastre.core.known.KnownDataset;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.observed.ObservedGraph;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A project, its store, and short ways to write events and to read what they add up to. */
abstract class EventsTestBase {
    static final Instant NOON = Instant.parse("2026-06-01T12:00:00Z");
    static final String SETTINGS = """
            version: 1
            sources:
              lake:
                kind: iceberg
                properties: {type: rest, uri: "http://catalog:8181/", warehouse: "s3://bucket/wh"}
                aliases: [{namespace: "trino://trino:8080", prefix: "iceberg."}]
              shop: {kind: jdbc, url: "jdbc:postgresql://db/shop?sslmode=require"}
              kafka: {kind: schema-registry, url: "http://registry:8081", aliases: [{namespace: "kafka://broker:9092"}]}
            """;

    @TempDir
    Path folder;

    Project project;
    EventStore store;
    ObservedLineage observed;
    KnownDatasets known = new KnownDatasets(List.of());

    Map<String, String> settings() {
        return Map.of();
    }

    @BeforeEach
    void openStore() {
        project = Project.parse(folder, SETTINGS.getBytes(UTF_8));
        store = open();
        observed = new ObservedLineage(store);
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    EventStore open() {
        return new SqlEventStore(settings(), folder, message -> message);
    }

    ObservedGraph graph() {
        return observed.current(project, known);
    }

    LineageEvent read(Json.Members event) {
        return new EventReader(project.lineage()).one(Json.oneLine(event).getBytes(UTF_8));
    }

    void send(Json.Members... events) {
        Stream.of(events).forEach(event -> store.append(List.of(read(event))));
    }

    void scanned(String name, String location, String... columns) {
        DatasetName dataset = DatasetName.parse(name);
        Schema schema = new Schema(Stream.of(columns)
                .map(column -> new Field(null, column, new DataType.Primitive("string"), false, null))
                .toList());
        List<KnownDataset> all = new ArrayList<>(known.all());
        all.add(new KnownDataset(
                dataset,
                location,
                null,
                NOON,
                () -> new ObservedDataset(dataset, ObservedDataset.Kind.TABLE, null, schema, null, null, null)));
        known = new KnownDatasets(all);
    }

    static Json.Members event(String job, String run, String type, int minute, List<?> inputs, List<?> outputs) {
        return Json.object()
                .with("eventTime", at(minute))
                .with("eventType", type)
                .with("run", run == null ? null : Map.of("runId", run))
                .with("job", Map.of("namespace", "jobs", "name", job))
                .with("inputs", inputs)
                .with("outputs", outputs);
    }

    /** A whole run in one event. */
    static Json.Members run(String job, int minute, Object input, Object output) {
        return event(job, job + "-" + minute, "COMPLETE", minute, List.of(input), List.of(output));
    }

    static Json.Members withSql(Json.Members event, String job, String sql) {
        return event.with(
                "job", Map.of("namespace", "jobs", "name", job, "facets", Map.of("sql", Map.of("query", sql))));
    }

    static Instant at(int minute) {
        return NOON.plusSeconds(60L * minute);
    }

    static Object table(String name, Map<?, ?>... facets) {
        return dataset("wh", name, facets);
    }

    static Object dataset(String namespace, String name, Map<?, ?>... facets) {
        Map<Object, Object> all = new HashMap<>();
        Stream.of(facets).forEach(all::putAll);
        return Map.of("namespace", namespace, "name", name, "facets", all);
    }

    static Map<?, ?> link(String namespace, String name) {
        return Map.of("symlinks", Map.of("identifiers", List.of(Map.of("namespace", namespace, "name", name))));
    }

    static Map<?, ?> schema(String... columns) {
        return Map.of(
                "schema",
                Map.of(
                        "fields",
                        Stream.of(columns).map(name -> Map.of("name", name)).toList()));
    }

    static Map<?, ?> column(String output, String namespace, String table, String field) {
        Object input = Map.of("namespace", namespace, "name", table, "field", field);
        return Map.of("columnLineage", Map.of("fields", Map.of(output, Map.of("inputFields", List.of(input)))));
    }

    static Map<?, ?> renamedFrom(String table) {
        Object before = Map.of("namespace", "wh", "name", table);
        return Map.of("lifecycleStateChange", Map.of("lifecycleStateChange", "RENAME", "previousIdentifier", before));
    }

    static Map<?, ?> deleted(String facet) {
        return Map.of(facet, Map.of("_deleted", true));
    }

    /** Each edge as {@code input > output @minute}. */
    static List<String> edges(Lineage graph) {
        return graph.datasets().stream()
                .flatMap(dataset -> graph.into(dataset).stream())
                .flatMap(made -> made.inputs().stream()
                        .map(input -> input + " > " + made.output() + " @"
                                + Duration.between(NOON, made.lastSeen()).toMinutes()))
                .sorted()
                .toList();
    }

    /** Each column edge as {@code dataset column > column}. */
    static List<String> columns(Lineage graph, String output) {
        return graph.into(DatasetName.parse(output)).stream()
                .flatMap(made -> made.columns().get().columns().stream())
                .flatMap(column -> column.inputs().stream()
                        .map(input -> input.dataset() + " " + input.column() + " > " + column.name()))
                .sorted()
                .toList();
    }

    List<String> names() {
        return graph().datasets().stream().map(DatasetName::toString).toList();
    }
}
