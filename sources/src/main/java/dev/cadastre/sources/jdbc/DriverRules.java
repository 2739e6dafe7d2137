package dev.cadastre.sources.jdbc;

import dev.cadastre.core.quality.CannotRun;
import dev.cadastre.core.quality.QuerySyntax;
import dev.cadastre.core.quality.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A quality rule in SQL that most databases take. */
record DriverRules(String quote) implements QuerySyntax {
    /** The first that matches counts. */
    private static final List<Map.Entry<String, ValueType>> TYPES = List.of(
            Map.entry("(tiny|small|medium|big)?int(eger|\\d+)?\\b.*", ValueType.INTEGER),
            Map.entry("(decimal|numeric|number)\\b.*", ValueType.DECIMAL),
            Map.entry("real", ValueType.FLOAT),
            Map.entry("(double|float)\\b.*", ValueType.DOUBLE),
            Map.entry("bool(ean)?", ValueType.BOOLEAN),
            Map.entry("uuid", ValueType.UUID),
            Map.entry("date", ValueType.DATE),
            Map.entry("time(\\(\\d\\))?", ValueType.TIME),
            Map.entry("timestamptz|timestamp.* with time zone.*", ValueType.INSTANT),
            Map.entry("(timestamp|datetime).*", ValueType.TIMESTAMP),
            Map.entry(".*(char|text|string).*|any", ValueType.TEXT));

    static ValueType standardType(String spelling) {
        return TYPES.stream()
                .filter(type -> spelling.toLowerCase(Locale.ROOT).matches(type.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(ValueType.OTHER);
    }

    @Override
    public ValueType typeOf(String spelling) {
        return standardType(spelling);
    }

    @Override
    public String name(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    @Override
    public String text(String text) {
        if (text.indexOf('\\') >= 0) {
            throw new CannotRun(
                    "One of its values has a backslash, which databases read in two ways. Test it in a view.");
        }
        return SqlSyntax.STANDARD.text(text);
    }

    /** The standard has no such value, and a database that has it puts it above every max. */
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
        return "count(DISTINCT CASE WHEN " + condition + " THEN (" + String.join(", ", key) + ") END)";
    }

    /** The driver stops at the limit. */
    @Override
    public String groupBy(String key, int mostGroups) {
        return " GROUP BY " + key;
    }
}
