package dev.cadastre.engines.iceberg;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** The Iceberg type that holds every value of one of DuckDB's. */
final class ResultTypes {
    private static final int FIRST_FORMAT_WITH_NANOSECONDS = 3;

    private ResultTypes() {}

    /** A column keeps the type that it has while that holds the result, so a rerun changes no more than it must. */
    static Type of(String column, String type, @Nullable Type before, int formatVersion) {
        if (type.equals("NULL") && before != null) {
            return before;
        }
        Type.PrimitiveType natural = natural(column, type, formatVersion);
        return before != null && before.isPrimitiveType() && holds(before.asPrimitiveType(), natural, type)
                ? before
                : natural;
    }

    /** A sum of integers is a HUGEINT however small it is. Casting it fails on a value that does not fit. */
    private static boolean holds(Type.PrimitiveType before, Type.PrimitiveType natural, String type) {
        if (before instanceof Types.DecimalType kept && natural instanceof Types.DecimalType given) {
            return kept.scale() >= given.scale()
                    && kept.precision() - kept.scale() >= given.precision() - given.scale();
        }
        return TypeUtil.isPromotionAllowed(natural, before)
                || (type.equals("HUGEINT") && before.typeId() == Type.TypeID.LONG)
                || (type.equals("BLOB") && before.typeId() == Type.TypeID.FIXED);
    }

    private static Type.PrimitiveType natural(String column, String type, int formatVersion) {
        boolean nanoseconds = formatVersion >= FIRST_FORMAT_WITH_NANOSECONDS;
        return Types.fromPrimitiveString(
                switch (type) {
                    case "BOOLEAN", "FLOAT", "DOUBLE", "DATE", "TIME", "UUID" -> type;
                    case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT" -> "int";
                    case "BIGINT", "UINTEGER" -> "long";
                    case "UBIGINT" -> "decimal(20,0)";
                    case "HUGEINT", "UHUGEINT" -> "decimal(38,0)";
                    case "VARCHAR", "JSON", "ENUM" -> "string";
                    case "BLOB" -> "binary";
                    case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS" -> "timestamp";
                    case "TIMESTAMP WITH TIME ZONE" -> "timestamptz";
                    case "TIMESTAMP_NS" -> onlyIf(nanoseconds, column, type, "TIMESTAMP");
                    case "TIMESTAMPTZ_NS" -> onlyIf(nanoseconds, column, type, "TIMESTAMPTZ");
                    case "TIME_NS", "TIME WITH TIME ZONE" -> throw refused(column, type, "TIME");
                    case "TUPLE" -> throw refused(column, type, "STRUCT(name TYPE, ...)");
                    default -> onlyIf(type.startsWith("DECIMAL("), column, type, "VARCHAR");
                });
    }

    private static String onlyIf(boolean fits, String column, String type, String cast) {
        if (!fits) {
            throw refused(column, type, cast);
        }
        return type;
    }

    private static CadastreException refused(String column, String type, String cast) {
        return new CadastreException(
                ErrorCode.USAGE,
                "The column " + column + " has the type " + type + ", which this Iceberg table cannot hold.",
                "Cast it, as with CAST(... AS " + cast + ").");
    }
}
