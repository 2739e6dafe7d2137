package dev.cadastre.engines.files.format;

import dev.cadastre.engines.files.format.CsvRows.Row;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A CSV file's rows, under the names that the crawler gives its columns. */
public final class CsvRecords implements TextRecords {
    private static final int STARTS_TO_TRY = 64;
    private static final int ROWS_TO_JUDGE = 16;
    private static final int CHARACTERS_TO_JUDGE = 32 << 10;

    private final CsvDialect dialect;
    private final List<Row> first = new ArrayList<>();
    private final CsvSchema.Layout layout;

    /** What the shortest rows have, leaving out the odd one. */
    private final int fewestCells;

    public CsvRecords(TextSample start, CsvOptions options) {
        dialect = CsvDialect.of(start, options);
        layout = CsvSchema.layout(start, dialect, first::add);
        fewestCells = first.stream()
                .mapToInt(row -> row.cells().size())
                .sorted()
                .skip(first.size() / 20)
                .findFirst()
                .orElse(layout.names().size());
    }

    @Override
    public List<Supplier<Map<?, ?>>> first() {
        return records(first.stream());
    }

    @Override
    public List<Supplier<Map<?, ?>>> later(String piece, boolean last) {
        String text = last ? piece : piece.substring(0, Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r')) + 1);
        return records(rows(text.substring(firstRow(text))).next(Integer.MAX_VALUE).stream()
                .filter(row -> fits(row) && !row.cells().equals(layout.header())));
    }

    /** Its values are {@link CsvValue}s. */
    @Override
    public void forEach(Reader whole, Consumer<Map<?, ?>> taker) throws IOException {
        BufferedReader text = new BufferedReader(whole);
        for (long line = 0; line < dialect.linesAbove(); line++) {
            text.readLine();
        }
        CsvRows rows = new CsvRows(text, true, dialect.linesAbove(), dialect.delimiter(), dialect.options());
        for (Row row = rows.next(), next; row != null; row = next) {
            next = rows.next();
            if (row.line() >= layout.bodyLine()
                    && !row.cells().equals(layout.header())
                    && !(next == null && layout.footer().test(row))) {
                Map<String, CsvValue> members = new HashMap<>();
                for (int index = 0; index < layout.names().size(); index++) {
                    members.put(
                            layout.names().get(index),
                            new CsvValue(row.cell(index), layout.decimalMark(), dialect.delimiter()));
                }
                taker.accept(members);
            }
        }
        rows.checkQuotes(dialect.options());
    }

    /** A line may start inside quotes. From there the rows come out with the wrong number of cells. */
    private int firstRow(String text) {
        int best = text.length();
        long bestScore = 0;
        int start = nextLine(text, 0);
        for (int tries = 0; tries < STARTS_TO_TRY && start < text.length() && bestScore < ROWS_TO_JUDGE; tries++) {
            long score = rows(text.substring(start, Math.min(text.length(), start + CHARACTERS_TO_JUDGE)))
                    .next(ROWS_TO_JUDGE)
                    .stream()
                    .takeWhile(row -> fits(row) && isWhole(row))
                    .count();
            if (score > bestScore) {
                best = start;
                bestScore = score;
            }
            start = nextLine(text, start);
        }
        return bestScore > 0 ? best : nextLine(text, 0);
    }

    /** The tail of a quoted value that holds delimiters can have the right number of cells, but has an odd quote. */
    private boolean isWhole(Row row) {
        return row.cells().stream()
                .noneMatch(cell -> cell.indexOf(dialect.options().quote()) == cell.length() - 1 && !cell.isEmpty());
    }

    private boolean fits(Row row) {
        return row.width() <= layout.names().size() && row.cells().size() >= fewestCells;
    }

    private static int nextLine(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
    }

    private CsvRows rows(String text) {
        return new CsvRows(text, false, 0, dialect.delimiter(), dialect.options());
    }

    private List<Supplier<Map<?, ?>>> records(Stream<Row> rows) {
        return rows.<Supplier<Map<?, ?>>>map(row -> () -> members(row)).toList();
    }

    private Map<String, String> members(Row row) {
        Map<String, String> members = new HashMap<>();
        for (int index = 0; index < layout.names().size(); index++) {
            String cell = row.cell(index);
            if (!cell.isEmpty() && Cell.of(cell) != Cell.MISSING) {
                members.put(layout.names().get(index), cell);
            }
        }
        return members;
    }
}
