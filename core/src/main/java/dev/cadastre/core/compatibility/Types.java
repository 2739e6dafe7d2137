package dev.cadastre.core.compatibility;

import dev.cadastre.core.compatibility.Values.Kind;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import java.util.Set;

/** Compares types by what they admit. The fields of a struct are left to whoever pairs them. */
public final class Types {
    private Types() {}

    /** False only when the later type is sure to lose or refuse some value. An unknown type always fits. */
    public static boolean fits(DataType earlier, Vocabulary earlierWords, DataType later, Vocabulary laterWords) {
        if (earlier instanceof DataType.ListOf from && later instanceof DataType.ListOf to) {
            return fits(from.element(), earlierWords, to.element(), laterWords);
        }
        if (earlier instanceof DataType.MapOf from && later instanceof DataType.MapOf to) {
            return fits(from.key(), earlierWords, to.key(), laterWords)
                    && fits(from.value(), earlierWords, to.value(), laterWords);
        }
        if (later instanceof DataType.Primitive) {
            Values to = TypeNames.read(later.spelling(), laterWords);
            return earlier instanceof DataType.Primitive
                    ? TypeNames.read(earlier.spelling(), earlierWords).fitsIn(to)
                    : mayHoldStructure(to);
        }
        if (earlier instanceof DataType.Primitive) {
            return (later instanceof DataType.ListOf to && fits(earlier, earlierWords, to.element(), laterWords))
                    || mayHoldStructure(TypeNames.read(earlier.spelling(), earlierWords));
        }
        // A map is kept as a list of entries or as a struct of its known keys, but a list is never one struct.
        return !(earlier instanceof DataType.ListOf && later instanceof DataType.Struct);
    }

    /** ClickHouse has no nullable arrays, maps or tuples, and takes a null for an empty one. */
    public static boolean takesNull(Field column, Vocabulary words) {
        DataType type = column.type();
        return !column.required()
                || (words == Vocabulary.DATABASE && !(type instanceof DataType.Primitive) && !isPostgresArray(type));
    }

    /** ClickHouse alone starts the names of its types with a capital. */
    private static boolean isPostgresArray(DataType type) {
        return type instanceof DataType.ListOf list
                && list.element() instanceof DataType.Primitive element
                && !Character.isUpperCase(element.spelling().charAt(0));
    }

    /** Whether a change of type within one dataset is none, or a safe widening. */
    static boolean widens(DataType before, Vocabulary beforeWords, DataType after, Vocabulary afterWords) {
        if (before instanceof DataType.ListOf from && after instanceof DataType.ListOf to) {
            return widens(from.element(), beforeWords, to.element(), afterWords);
        }
        if (before instanceof DataType.MapOf from && after instanceof DataType.MapOf to) {
            return widens(from.key(), beforeWords, to.key(), afterWords)
                    && widens(from.value(), beforeWords, to.value(), afterWords);
        }
        // A column of nulls alone fits every type.
        if (before.spelling().equals(after.spelling())
                || before.spelling().equals(DataType.UNKNOWN)
                || after.spelling().equals(DataType.UNKNOWN)) {
            return true;
        }
        return before instanceof DataType.Primitive
                && after instanceof DataType.Primitive
                && TypeNames.read(before.spelling(), beforeWords)
                        .widensTo(TypeNames.read(after.spelling(), afterWords));
    }

    /** Whether the same stored number stands for another value: milliseconds for microseconds, or a moved point. */
    static boolean changesUnit(DataType before, DataType after) {
        if (before instanceof DataType.ListOf earlier && after instanceof DataType.ListOf later) {
            return changesUnit(earlier.element(), later.element());
        }
        if (before instanceof DataType.MapOf earlier && after instanceof DataType.MapOf later) {
            return changesUnit(earlier.key(), later.key()) || changesUnit(earlier.value(), later.value());
        }
        Values from = TypeNames.read(before.spelling(), Vocabulary.SUBJECT);
        Values to = TypeNames.read(after.spelling(), Vocabulary.SUBJECT);
        return from.kind() == to.kind()
                && switch (from.kind()) {
                    case TIME, TIMESTAMP -> from.size() != to.size();
                    case DECIMAL -> from.scale() != to.scale();
                    default -> false;
                };
    }

    private static boolean mayHoldStructure(Values values) {
        return Set.of(Kind.UNKNOWN, Kind.DOCUMENT, Kind.TEXT, Kind.BINARY).contains(values.kind());
    }
}
