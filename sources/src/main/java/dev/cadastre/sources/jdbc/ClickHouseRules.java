package dev.cadastre.sources.jdbc;

import dev.cadastre.core.quality.QuerySyntax;
import dev.cadastre.core.quality.ValueType;
import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** How ClickHouse spells a quality rule. */
final class ClickHouseRules implements QuerySyntax {
    @Override
    public String name(String name) {
        return SqlSyntax.CLICKHOUSE.name(name);
    }

    @Override
    public String text(String text) {
        return SqlSyntax.CLICKHOUSE.text(text);
    }

    @Override
    public ValueType typeOf(String spelling) {
        String bare = spelling.replaceFirst("^LowCardinality\\(", "").replaceFirst("(?s)[()].*", "");
        return switch (bare.startsWith("Float") ? bare : bare.replaceFirst("\\d+$", "")) {
            case "Int", "UInt" -> ValueType.INTEGER;
            case "Decimal" -> ValueType.DECIMAL;
            case "Float32" -> ValueType.FLOAT;
            case "Float64" -> ValueType.DOUBLE;
            case "String", "FixedString", "Enum" -> ValueType.TEXT;
            case "UUID" -> ValueType.UUID;
            case "Bool" -> ValueType.BOOLEAN;
            case "Date" -> ValueType.DATE;
            case "DateTime" -> ValueType.INSTANT;
            default -> ValueType.OTHER;
        };
    }

    /** Dates are compared as text, since a bound outside the type's few decades would wrap around. */
    @Override
    public String exact(String value, ValueType type) {
        return switch (type) {
            case TEXT, UUID, DATE -> "toString(" + value + ")";
            case INSTANT ->
                "concat(substring(%1$s, 1, 19), '.', substring(concat(%1$s, '0000000'), 21, 6))"
                        .formatted("toString(" + value + ", 'UTC')");
            default -> value;
        };
    }

    @Override
    public String shown(String value, ValueType type) {
        return "toString(" + value + ")";
    }

    @Override
    public String literal(Object value, ValueType type) {
        return switch (type) {
            case DECIMAL ->
                "toDecimal128(" + text(((BigDecimal) value).toPlainString()) + ", "
                        + Math.max(0, ((BigDecimal) value).scale()) + ")";
            case DATE -> text(value.toString());
            case INSTANT -> text(QuerySyntax.clock(value));
            default -> QuerySyntax.super.literal(value, type);
        };
    }

    /** IN refuses decimals of another scale than the column's. */
    @Override
    public String isNoneOf(String value, List<String> literals, ValueType type) {
        return type == ValueType.DECIMAL
                ? literals.stream()
                        .map(literal -> value + " != " + literal)
                        .collect(Collectors.joining(" AND ", "(", ")"))
                : QuerySyntax.super.isNoneOf(value, literals, type);
    }

    @Override
    public String isNan(String value) {
        return "isNaN(" + value + ")";
    }

    @Override
    public String count(String condition) {
        return "countIf(ifNull(" + condition + ", 0))";
    }

    /** It skips a key that holds a null, so each value goes as a flag and a text. */
    @Override
    public String countDistinct(List<String> key, String condition) {
        String values = key.stream()
                .map(value -> "isNull(" + value + "), ifNull(toString(" + value + "), '')")
                .collect(Collectors.joining(", "));
        return "uniqExactIf(" + (key.size() == 1 ? key.get(0) : values) + ", ifNull(" + condition + ", 0))";
    }

    @Override
    public String field(String struct, String name) {
        return "tupleElement(" + struct + ", " + text(name) + ")";
    }

    @Override
    public String any(String container, String part, String variable, String condition) {
        String list =
                part.equals("element") ? container : (part.equals("key") ? "mapKeys(" : "mapValues(") + container + ")";
        return "arrayExists(" + variable + " -> ifNull(" + condition + ", 0), " + list + ")";
    }
}
