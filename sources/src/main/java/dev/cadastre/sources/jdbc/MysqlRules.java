package dev.cadastre.sources.jdbc;

import dev.cadastre.core.quality.QuerySyntax;
import dev.cadastre.core.quality.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** How MySQL and MariaDB spell a quality rule. */
final class MysqlRules implements QuerySyntax {
    @Override
    public String name(String name) {
        return SqlSyntax.MYSQL.name(name);
    }

    @Override
    public String text(String text) {
        return SqlSyntax.MYSQL.text(text);
    }

    @Override
    public ValueType typeOf(String spelling) {
        return switch (spelling.toLowerCase(Locale.ROOT).replaceFirst("(?s)[( ].*", "")) {
            case "tinyint", "smallint", "mediumint", "int", "bigint", "year" -> ValueType.INTEGER;
            case "decimal" -> ValueType.DECIMAL;
            case "float" -> ValueType.FLOAT;
            case "double" -> ValueType.DOUBLE;
            case "char", "varchar", "tinytext", "text", "mediumtext", "longtext", "enum", "set", "uuid" ->
                ValueType.TEXT;
            case "date" -> ValueType.DATE;
            case "time" -> ValueType.TIME;
            case "datetime" -> ValueType.TIMESTAMP;
            case "timestamp" -> ValueType.INSTANT;
            default -> ValueType.OTHER;
        };
    }

    /** A float would be written with six digits. */
    @Override
    public String exact(String value, ValueType type) {
        return switch (type) {
            case TEXT -> "CAST(CONVERT(" + value + " USING utf8mb4) AS BINARY)";
            case FLOAT -> "(" + value + " + 0e0)";
            default -> value;
        };
    }

    @Override
    public String shown(String value, ValueType type) {
        return "CAST(" + value + " AS CHAR)";
    }

    @Override
    public String literal(Object value, ValueType type) {
        return switch (type) {
            case INSTANT -> "TIMESTAMP " + text(QuerySyntax.clock(value));

            default -> QuerySyntax.super.literal(value, type);
        };
    }

    @Override
    public String isNan(String value) {
        return "1 = 0";
    }

    @Override
    public String count(String condition) {
        return "count(CASE WHEN " + condition + " THEN 1 END)";
    }

    @Override
    public String countDistinct(List<String> key, String condition) {
        String joined = key.size() == 1
                ? key.get(0)
                : key.stream()
                        .map(value -> "QUOTE(CAST(" + value + " AS BINARY))")
                        .collect(Collectors.joining(", ',', ", "CONCAT(", ")"));
        return "count(DISTINCT CASE WHEN " + condition + " THEN " + joined + " END)";
    }
}
