package dev.cadastre.sources.jdbc;

import dev.cadastre.core.quality.QuerySyntax;
import dev.cadastre.core.quality.ValueType;

/** How PostgreSQL spells a quality rule. */
final class PostgresRules implements QuerySyntax {
    @Override
    public String name(String name) {
        return SqlSyntax.STANDARD.name(name);
    }

    @Override
    public String text(String text) {
        return SqlSyntax.STANDARD.text(text);
    }

    /** Enums, domains and the types of extensions go by their text. */
    @Override
    public ValueType typeOf(String spelling) {
        return switch (spelling.replaceFirst("\\(.*\\)", "")) {
            case "smallint", "integer", "bigint" -> ValueType.INTEGER;
            case "numeric" -> ValueType.DECIMAL;
            case "real" -> ValueType.FLOAT;
            case "double precision" -> ValueType.DOUBLE;
            case "uuid" -> ValueType.UUID;
            case "boolean" -> ValueType.BOOLEAN;
            case "date" -> ValueType.DATE;
            case "time without time zone" -> ValueType.TIME;
            case "timestamp without time zone" -> ValueType.TIMESTAMP;
            case "timestamp with time zone" -> ValueType.INSTANT;
            case "bytea", "json", "jsonb", "xml", "money", "interval", "inet", "time with time zone" -> ValueType.OTHER;
            default -> ValueType.TEXT;
        };
    }

    @Override
    public String exact(String value, ValueType type) {
        return type == ValueType.TEXT ? "(CAST(" + value + " AS text) COLLATE \"C\")" : value;
    }

    @Override
    public String any(String container, String part, String variable, String condition) {
        return "EXISTS (SELECT FROM unnest(" + container + ") AS " + variable + " WHERE " + condition + ")";
    }
}
