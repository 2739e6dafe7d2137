package dev.cadastre.core.quality;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A column that a rule names, found in the schema, and the way to its values.
 *
 * @param textZone for text that is read as instants, the zone of those that name none
 */
record Target(
        ColumnPath path,
        List<Step> steps,
        String spelling,
        ValueType type,
        @Nullable ZoneId textZone) {
    /** Into a struct's field, or else into a list's {@code element} or a map's {@code key} or {@code value}. */
    record Step(String name, boolean repeated) {}

    /** With {@code items}, a list stands for the values in it. */
    static Target find(Schema schema, ColumnPath path, boolean items, QuerySyntax syntax) {
        List<Step> steps = new ArrayList<>();
        DataType type = new DataType.Struct(schema.fields());
        for (String part : path.parts()) {
            type = intoLists(type, steps);
            if (type instanceof DataType.MapOf map && (part.equals("key") || part.equals("value"))) {
                steps.add(new Step(part, true));
                type = part.equals("key") ? map.key() : map.value();
            } else {
                List<Field> fields = type instanceof DataType.Struct struct ? struct.fields() : List.of();
                steps.add(new Step(part, false));
                type = fields.stream()
                        .filter(field -> field.name().equals(part))
                        .findFirst()
                        .orElseThrow(() -> missing(schema, path))
                        .type();
            }
        }
        type = items ? intoLists(type, steps) : type;
        return new Target(
                path,
                steps,
                type.spelling(),
                type instanceof DataType.Primitive ? syntax.typeOf(type.spelling()) : ValueType.OTHER,
                null);
    }

    /** A column with one value in each row. */
    static Target single(Schema schema, ColumnPath path, QuerySyntax syntax) {
        Target target = find(schema, path, false, syntax);
        if (target.steps.stream().anyMatch(Step::repeated)) {
            throw new CannotRun(path + " lies in a list or map, so a row has no one value of it. Use a sql rule.");
        }
        return target;
    }

    static Target moment(Schema schema, ColumnPath path, QuerySyntax syntax, ZoneId zone) {
        Target target = single(schema, path, syntax);
        if (target.type == ValueType.TEXT) {
            return new Target(path, target.steps, target.spelling, ValueType.INSTANT, zone);
        } else if (!target.type.isMoment()) {
            throw new CannotRun(path + " has the type " + target.spelling + ". Name a column of dates or times.");
        }
        return target;
    }

    Target comparable() {
        if (type == ValueType.OTHER) {
            throw new CannotRun(
                    path + " has the type " + spelling + ", whose values are not compared. Use a sql rule.");
        }
        return this;
    }

    String root() {
        return path.parts().get(0);
    }

    boolean isPlain() {
        return steps.size() == 1 && textZone == null;
    }

    /** For a column with one value in each row. */
    String value(QuerySyntax syntax) {
        String stored = where(syntax, value -> value);
        return textZone == null ? syntax.exact(stored, type) : syntax.instant(stored, textZone);
    }

    /** Whether the value, or any of the row's values, meets a condition. */
    String where(QuerySyntax syntax, UnaryOperator<String> condition) {
        return descend(syntax, syntax.name(root()), 1, condition);
    }

    /** The spelling by which groups are matched, of a value that an engine gave. */
    String key(String fetched) {
        return ValueType.spell(requireNonNullElse(type.parse(fetched, ZoneOffset.UTC), fetched));
    }

    private String descend(QuerySyntax syntax, String value, int depth, UnaryOperator<String> condition) {
        if (depth == steps.size()) {
            return condition.apply(value);
        }
        Step step = steps.get(depth);
        String item = "cadastre_item" + depth;
        return step.repeated
                ? syntax.any(value, step.name, item, descend(syntax, item, depth + 1, condition))
                : descend(syntax, syntax.field(value, step.name), depth + 1, condition);
    }

    private static DataType intoLists(DataType type, List<Step> steps) {
        DataType inner = type;
        while (inner instanceof DataType.ListOf list) {
            steps.add(new Step("element", true));
            inner = list.element();
        }
        return inner;
    }

    private static CannotRun missing(Schema schema, ColumnPath path) {
        List<String> names = schema.columns().stream()
                .map(column -> column.path().toString())
                .toList();
        return new CannotRun("There is no column " + Words.printable(path.toString()) + ". "
                + Spelling.suggest(path.toString(), names));
    }
}
