package dev.cadastre.engines.files.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.text.BadTextException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Reads a whole CSV text that a person hands over, and works out its delimiter as for a source's files. */
public final class CsvText {
    /** In standard CSV, a quote after a backslash is doubled or ends its cell. */
    private static final Pattern BACKSLASHED_QUOTE = Pattern.compile("\\\\\"(?! *(?:[\",;|\\t\\r\\n]|$))");

    private CsvText() {}

    /** Gives each row that has any content, with the line that it starts on. */
    public static void forEachRow(String text, BiConsumer<Integer, List<String>> action) {
        // Spark escapes a quote with a backslash. Doubled quotes, as the standard has them, are read either way.
        Character escape =
                text.indexOf('\\') >= 0 && BACKSLASHED_QUOTE.matcher(text).find() ? '\\' : null;
        CsvOptions options = new CsvOptions("", null, '"', escape, null, null, null, null);
        try {
            CsvRows rows = CsvDialect.of(new TextSample(text, true, 1, text.length(), false, UTF_8), options)
                    .rows();
            for (CsvRows.Row row = rows.next(); row != null; row = rows.next()) {
                action.accept((int) row.line(), row.cells());
            }
            rows.checkQuotes(options);
        } catch (BadFileException bad) {
            throw new BadTextException(1, "The file " + bad.getMessage() + ".", "Correct it, or export it again.");
        }
    }
}
