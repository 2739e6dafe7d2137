package dev.cadastre.core.pipeline;

import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.known.KnownDataset;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that each table will have once what is planned has been made and the pipelines have run. */
final class ExpectedSchemas {
    private static final DataType UNKNOWN = new DataType.Primitive(DataType.UNKNOWN);

    private final Map<DatasetName, TableFile> files;
    private final KnownDatasets known;
    private final Map<DatasetName, Schema> rebuilt = new HashMap<>();

    ExpectedSchemas(Map<DatasetName, TableFile> files, KnownDatasets known) {
        this.files = files;
        this.known = known;
    }

    @Nullable
    Schema of(DatasetName dataset) {
        Schema built = rebuilt.get(dataset);
        if (built != null) {
            return built;
        }
        KnownDataset table = known.get(dataset);
        TableFile file = files.get(dataset);
        if (file == null) {
            return table == null ? null : table.schema();
        }
        List<Field> fields =
                new ArrayList<>(table == null ? List.of() : table.schema().fields());
        Map<ColumnPath, DataType> toCome = new LinkedHashMap<>();
        file.columns().stream()
                .filter(entry -> !entry.dropped() && (table == null || entry.planned()))
                .forEach(entry -> toCome.put(entry.name(), outline(entry.type())));
        for (Field field : fieldsIn(List.of(), toCome)) {
            if (fields.stream().noneMatch(present -> present.name().equals(field.name()))) {
                fields.add(field);
            }
        }
        return table == null && fields.isEmpty() ? null : new Schema(fields);
    }

    /** Takes a statement's columns for the table's own, unless it leaves open what they are. */
    void rebuild(DatasetName dataset, ColumnLineage lineage) {
        Map<ColumnPath, DataType> columns = new LinkedHashMap<>();
        Map<DatasetName, Map<ColumnPath, DataType>> types = new HashMap<>();
        for (OutputColumn column : lineage.columns()) {
            if (column.name() == null) {
                return;
            }
            List<ColumnInput> values = column.inputs().stream()
                    .filter(input -> input.flow().carriesValue())
                    .toList();
            boolean copied = !values.isEmpty() && values.stream().allMatch(input -> input.flow() == Flow.COPY);
            // Only a copy is sure to have its input's type. Otherwise the table's present one is the best guess.
            ColumnRef like = copied && values.size() == 1
                    ? new ColumnRef(values.get(0).dataset(), values.get(0).column())
                    : new ColumnRef(dataset, column.name());
            columns.put(
                    column.name(),
                    types.computeIfAbsent(like.dataset(), this::typesOf).getOrDefault(like.column(), UNKNOWN));
        }
        if (!columns.isEmpty()) {
            rebuilt.put(dataset, new Schema(fieldsIn(List.of(), columns)));
        }
    }

    private Map<ColumnPath, DataType> typesOf(DatasetName dataset) {
        Map<ColumnPath, DataType> types = new HashMap<>();
        Schema schema = of(dataset);
        if (schema != null) {
            schema.columns()
                    .forEach(column -> types.put(column.path(), column.field().type()));
        }
        return types;
    }

    /** Enough of a declared type to tell how the fields inside it are reached. */
    private static DataType outline(@Nullable String declared) {
        String type = declared == null ? DataType.UNKNOWN : declared.toLowerCase(Locale.ROOT);
        if (type.startsWith("list")) {
            return new DataType.ListOf(UNKNOWN);
        }
        return type.startsWith("map") ? new DataType.MapOf(UNKNOWN, UNKNOWN) : new DataType.Primitive(type);
    }

    private static List<Field> fieldsIn(List<String> outer, Map<ColumnPath, DataType> columns) {
        Map<String, Map<ColumnPath, DataType>> groups = new LinkedHashMap<>();
        columns.forEach((path, type) -> {
            if (path.parts().size() > outer.size()) {
                groups.computeIfAbsent(path.parts().get(outer.size()), unused -> new LinkedHashMap<>())
                        .put(path, type);
            }
        });
        List<Field> fields = new ArrayList<>();
        groups.forEach((name, group) -> {
            List<String> path = Stream.concat(outer.stream(), Stream.of(name)).toList();
            DataType own = group.getOrDefault(new ColumnPath(path), UNKNOWN);
            fields.add(new Field(null, name, holding(own, fieldsIn(path, group)), false, null));
        });
        return fields;
    }

    private static DataType holding(DataType own, List<Field> inside) {
        if (inside.isEmpty()) {
            return own;
        }
        if (own instanceof DataType.MapOf) {
            return new DataType.MapOf(typeOf("key", inside), typeOf("value", inside));
        }
        return own instanceof DataType.ListOf
                ? new DataType.ListOf(new DataType.Struct(inside))
                : new DataType.Struct(inside);
    }

    private static DataType typeOf(String name, List<Field> fields) {
        return fields.stream()
                .filter(field -> field.name().equals(name))
                .map(Field::type)
                .findFirst()
                .orElse(UNKNOWN);
    }
}
