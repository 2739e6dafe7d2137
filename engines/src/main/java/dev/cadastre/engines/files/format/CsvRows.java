package dev.cadastre.engines.files.format;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The rows of a sample that have any content, under one guess at its delimiter. */
final class CsvRows {
    /** Stands for the delimiter of a file with one column, since no sample holds it. */
    static final char NO_DELIMITER = '\0';

    /** The line is the one that the row starts on. */
    record Row(long line, List<String> cells) {
        String cell(int index) {
            return index < cells.size() ? cells.get(index) : "";
        }

        int filled() {
            return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        /** Without the empty cells at its end. */
        int width() {
            int width = cells.size();
            while (width > 0 && cells.get(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }
    }

    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private final boolean whole;
    private final long linesAbove;
    private long brokenLine;

    CsvRows(String text, boolean whole, long linesAbove, char delimiter, CsvOptions options) {
        this(new StringReader(text), whole, linesAbove, delimiter, options);
    }

    CsvRows(Reader text, boolean whole, long linesAbove, char delimiter, CsvOptions options) {
        this.whole = whole;
        this.linesAbove = linesAbove;
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setQuote(options.quote())
                .setEscape(options.escape())
                .setIgnoreSurroundingSpaces(delimiter != ' ')
                .setIgnoreEmptyLines(false)
                .setTrailingData(true)
                .get();
        try {
            parser = CSVParser.parse(text, format);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        records = parser.iterator();
    }

    /** Null at the end, and at a quote that is never closed. */
    @Nullable
    Row next() {
        while (brokenLine == 0) {
            long start = linesAbove + parser.getCurrentLineNumber() + 1;
            try {
                if (!records.hasNext()) {
                    return null;
                }
            } catch (UncheckedIOException unclosed) {
                if (!(unclosed.getCause() instanceof CSVException)) {
                    throw unclosed;
                }
                brokenLine = start;
                return null;
            }
            Row row = new Row(start, records.next().stream().map(CsvRows::tidy).toList());
            if (row.width() > 0) {
                return row;
            }
        }
        return null;
    }

    List<Row> next(int most) {
        return Stream.generate(this::next)
                .limit(most)
                .takeWhile(Objects::nonNull)
                .toList();
    }

    /** A sample may end inside quotes, but a file may not. */
    void checkQuotes(CsvOptions options) {
        if (brokenLine > 0 && whole) {
            throw new BadFileException(
                    "has a quote on line " + brokenLine + " that is never closed",
                    "Close it, or if quotes are escaped with a backslash set " + options.advice("escape", "'\\'")
                            + ".");
        }
    }

    private static String tidy(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isSpace(cell.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character) || character == '\u200B';
    }
}
