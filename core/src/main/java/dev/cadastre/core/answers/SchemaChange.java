package dev.cadastre.core.answers;

import dev.cadastre.core.compatibility.Versioned;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two versions of a schema.
 *
 * @param before the former name or type, where there is one
 * @param after the new type, where there is one
 */
public record SchemaChange(
        Kind kind,
        ColumnPath column,
        @Nullable String before,
        @Nullable String after) {
    /** How a field differs. */
    public enum Kind {
        ADDED,
        DROPPED,
        RENAMED,
        RETYPED,
        MADE_OPTIONAL,
        MADE_REQUIRED
    }

    /** Fields are paired by id where ids count and exist, and otherwise by name. */
    public static List<SchemaChange> between(Schema earlier, Versioned later) {
        List<Column> before = earlier.columns();
        List<Column> after = later.schema().columns();
        boolean byId = later.idsCount()
                && Stream.concat(before.stream(), after.stream()).allMatch(column -> column.id() != null);
        Map<Object, Column> unpaired = new LinkedHashMap<>();
        before.forEach(column -> unpaired.put(byId ? column.id() : column.path(), column));
        List<SchemaChange> changes = new ArrayList<>();
        for (Column column : after) {
            Column former = unpaired.remove(byId ? column.id() : column.path());
            if (former == null) {
                changes.add(new SchemaChange(Kind.ADDED, column.path(), null, column.type()));
                continue;
            }
            if (!former.field().name().equals(column.field().name())) {
                changes.add(new SchemaChange(
                        Kind.RENAMED, column.path(), former.path().toString(), null));
            }
            if (!former.type().equals(column.type())) {
                changes.add(new SchemaChange(Kind.RETYPED, column.path(), former.type(), column.type()));
            }
            if (former.field().required() != column.field().required()) {
                changes.add(new SchemaChange(
                        column.field().required() ? Kind.MADE_REQUIRED : Kind.MADE_OPTIONAL,
                        column.path(),
                        null,
                        null));
            }
        }
        changes.addAll(
                0,
                unpaired.values().stream()
                        .map(column -> new SchemaChange(Kind.DROPPED, column.path(), column.type(), null))
                        .toList());
        return changes;
    }
}
