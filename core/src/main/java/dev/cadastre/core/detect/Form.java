package dev.cadastre.core.detect;

import dev.cadastre.core.schema.DataType;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a type lets a column hold. */
enum Form {
    TEXT,
    NUMBER,
    TIME,
    FLAG;

    private static final Pattern NUMBERS = Pattern.compile(
            "(u|tiny|small|medium|big)?int(eger)?\\d*|long|short|float\\d*|double|real|decimal\\d*|numeric|number|(small)?money|(small|big)?serial");
    private static final Pattern WORD = Pattern.compile("[a-z]+\\d*");
    private static final Set<String> WRAPPERS = Set.of("nullable", "lowcardinality", "array");

    /** Of the values themselves, through any lists. A map is read as JSON. */
    static Form of(DataType type) {
        if (type instanceof DataType.ListOf list) {
            return of(list.element());
        }
        String word = WORD.matcher(type.spelling().toLowerCase(Locale.ROOT))
                .results()
                .map(found -> found.group())
                .filter(found -> !WRAPPERS.contains(found))
                .findFirst()
                .orElse("");
        if (word.startsWith("bool") || word.equals("bit")) {
            return FLAG;
        }
        if (word.startsWith("date") || word.startsWith("time") || word.equals("interval")) {
            return TIME;
        }
        return NUMBERS.matcher(word).matches() ? NUMBER : TEXT;
    }
}
