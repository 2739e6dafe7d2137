package dev.cadastre.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.source.PartitionField;
import dev.cadastre.core.source.ViewText;
import dev.cadastre.core.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The facts about a dataset that are lists, as the one JSON value that holds them. */
record Details(
        List<PartitionField> partitioning,
        Map<String, String> labels,
        Set<ColumnPath> keptColumns,
        @Nullable ViewText view) {
    String encode() {
        return Json.oneLine(Json.object()
                .with(
                        "partitioning",
                        Json.array(partitioning, field -> Sql.values(field.name(), field.transform(), field.column())))
                .with("labels", labels)
                .with("kept", keptColumns)
                .withAny("view", view == null ? null : List.of(view.sql(), view.dialect(), view.defaultNamespace())));
    }

    static Details decode(String text) {
        Details details = new Details(new ArrayList<>(), new LinkedHashMap<>(), new HashSet<>(), null);
        ViewText view = null;
        try (JsonParser json = Json.parser(text)) {
            json.nextToken();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                json.nextToken();
                if (key.equals("view")) {
                    view = readView(json);
                } else {
                    details.read(key, json);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Details(details.partitioning, details.labels, details.keptColumns, view);
    }

    private static ViewText readView(JsonParser json) throws IOException {
        String sql = json.nextTextValue();
        String dialect = json.nextTextValue();
        List<String> namespace = new ArrayList<>();
        json.nextToken();
        for (String level = json.nextTextValue(); level != null; level = json.nextTextValue()) {
            namespace.add(level);
        }
        json.nextToken();
        return new ViewText(sql, dialect, namespace);
    }

    private void read(String key, JsonParser json) throws IOException {
        switch (key) {
            case "partitioning" -> {
                while (json.nextToken() == JsonToken.START_ARRAY) {
                    String name = json.nextTextValue();
                    String transform = json.nextTextValue();
                    String column = json.nextTextValue();
                    partitioning.add(
                            new PartitionField(name, transform, column == null ? null : ColumnPath.parse(column)));
                    json.nextToken();
                }
            }
            case "labels" -> {
                for (String label = json.nextFieldName(); label != null; label = json.nextFieldName()) {
                    labels.put(label, json.nextTextValue());
                }
            }
            case "kept" -> {
                for (String column = json.nextTextValue(); column != null; column = json.nextTextValue()) {
                    keptColumns.add(ColumnPath.parse(column));
                }
            }
            default -> json.skipChildren();
        }
    }
}
