package dev.cadastre.sources.jdbc;

import dev.cadastre.core.quality.QuerySyntax;
import dev.cadastre.core.quality.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** How SQLite spells a quality rule. Names go in backticks, since a missing one in double quotes would be a text. */
final class SqliteRules implements QuerySyntax {
    @Override
    public String name(String name) {
        return SqlSyntax.MYSQL.name(name);
    }

    @Override
    public String text(String text) {
        return SqlSyntax.STANDARD.text(text);
    }

    @Override
    public ValueType typeOf(String spelling) {
        ValueType type = DriverRules.standardType(spelling);
        return switch (type) {
            case FLOAT -> ValueType.DOUBLE;
            case UUID, TIME -> ValueType.TEXT;
            default -> type;
        };
    }

    /** Dates are texts or numbers in several forms, and are brought to one. What is no date stays as it is. */
    @Override
    public String exact(String value, ValueType type) {
        return switch (type) {
            case TEXT -> "(" + value + " COLLATE BINARY)";
            case DATE -> "coalesce(date(" + value + ", 'auto'), " + value + ")";
            case TIMESTAMP, INSTANT ->
                "coalesce(strftime('%Y-%m-%d %H:%M:%f000', " + value + ", 'auto'), " + value + ")";
            default -> value;
        };
    }

    /** Any column may hold text, which is above every number and so would meet any min. */
    @Override
    public Optional<String> isMisfit(String value, ValueType type) {
        return switch (type) {
            case INTEGER, DECIMAL, DOUBLE -> Optional.of("typeof(" + value + ") NOT IN ('integer', 'real')");
            case DATE, TIMESTAMP, INSTANT -> Optional.of("date(" + value + ", 'auto') IS NULL");
            default -> Optional.empty();
        };
    }

    @Override
    public String literal(Object value, ValueType type) {
        return switch (type) {
            case DATE -> text(value.toString());
            case TIMESTAMP, INSTANT -> text(QuerySyntax.clock(value));
            default -> QuerySyntax.super.literal(value, type);
        };
    }

    @Override
    public String countDistinct(List<String> key, String condition) {
        String joined = key.size() == 1
                ? key.get(0)
                : key.stream().map(value -> "quote(" + value + ")").collect(Collectors.joining(" || ',' || "));
        return QuerySyntax.super.countDistinct(List.of(joined), condition);
    }
}
