package dev.cadastre.sources.jdbc;

import dev.cadastre.core.sample.FilePicker;
import dev.cadastre.core.sample.Positions;
import dev.cadastre.core.sample.Quotas;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.SampleBuilder;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.text.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws rows where there is no TABLESAMPLE: from all of a small table, from ranges of an index on whole numbers, or else
 * from the first rows.
 */
final class KeyedRows {
    /** A table is small with up to so many times the rows that are wanted. */
    private static final int SMALL = 10;

    /** How one make of database spells the queries. */
    interface Dialect {
        String name(String name);

        /** The field's value, cut on the server if it can be. */
        String value(Field field);

        /** What follows a query to limit its rows, where the driver's own limit is not enough. */
        String limit(int rows);
    }

    /** Rows in a fixed order, counted no further than they may be needed. */
    private record Range(String from, int rows) {}

    private final Queries queries;
    private final Dialect dialect;
    private final String table;
    private final AllowedColumns columns;
    private final SampleBuilder sample;
    private final SplittableRandom random;
    private final Set<String> ways = new TreeSet<>();

    KeyedRows(Queries queries, Dialect dialect, ObservedDataset dataset, long seed) throws SQLException {
        this.queries = queries;
        this.dialect = dialect;
        table = dataset.name().path().stream().map(dialect::name).collect(Collectors.joining("."));
        columns = AllowedColumns.find(
                dataset.schema().fields(),
                fields -> run(values(fields), table + " WHERE 1 = 0", 1, (row, index) -> {}));
        sample = columns.newSample(seed);
        random = new SplittableRandom(seed);
    }

    /**
     * Draws once.
     *
     * @param keys columns of whole numbers that each lead an index, the best first
     * @param partitions what follows the table's name to read each; none for a table without them
     */
    Sample draw(int rows, List<String> keys, FilePicker<String> partitions) throws SQLException {
        String key = keys.stream()
                .filter(name ->
                        columns.fields().stream().anyMatch(field -> field.name().equals(name)))
                .findFirst()
                .map(dialect::name)
                .orElse(null);
        List<String> parts = partitions.files() == 0
                ? List.of(table)
                : partitions.chosen(rows).stream()
                        .map(part -> table + part.file())
                        .toList();
        int small = (int) Math.min(Integer.MAX_VALUE - 1, (long) SMALL * rows);
        long[] counts = new long[parts.size()];
        for (int index = 0; index < counts.length; index++) {
            counts[index] = count(parts.get(index), small + 1);
        }
        int[] quotas = Quotas.of(rows, counts);
        for (int index = 0; index < counts.length; index++) {
            boolean large = counts[index] > small;
            if (large && key != null && fromRanges(parts.get(index), key, quotas[index])) {
                ways.add("ranges of an index");
            } else {
                fromStart(parts.get(index), (int) Math.min(small, counts[index]), quotas[index]);
                ways.add(large ? "only the first " + Words.number(small) + " rows" : "");
            }
        }
        boolean counted =
                parts.size() >= partitions.files() && Arrays.stream(counts).allMatch(count -> count <= small);
        return sample.build(
                counted ? Arrays.stream(counts).sum() : null,
                columns.extent(Stream.concat(
                                Stream.of(
                                        partitions.files() == 0
                                                ? ""
                                                : parts.size() + " of " + Words.count(partitions.files(), "partition")),
                                ways.stream())
                        .toArray(String[]::new)));
    }

    private void fromStart(String from, int rows, int wanted) throws SQLException {
        int[] chosen = Positions.spread(rows, wanted, true, random);
        if (chosen.length > 0) {
            run(values(columns.fields()), from, rows, (row, index) -> {
                if (Arrays.binarySearch(chosen, index) >= 0) {
                    sample.add(Queries.members(row, columns.fields()));
                }
            });
        }
    }

    /** Each range is read from its top, and the last ends at the greatest key. False if the key has no numbers. */
    private boolean fromRanges(String from, String key, int wanted) throws SQLException {
        BigInteger least = end(from, key, "ASC");
        BigInteger greatest = end(from, key, "DESC");
        if (least == null || greatest == null) {
            return false;
        }
        int count = Positions.windows(4 * wanted);
        List<Range> ranges = new ArrayList<>();
        BigInteger below = least.subtract(BigInteger.ONE);
        for (int index = 0; index < count && wanted > 0; index++) {
            double place = index == count - 1 ? 1 : (index + random.nextDouble()) / (count - 1);
            BigInteger top = least.add(new BigDecimal(greatest.subtract(least))
                    .multiply(BigDecimal.valueOf(place))
                    .toBigInteger());
            String range = from + " WHERE " + key + " > " + below + " AND " + key + " <= " + top + " ORDER BY " + key
                    + " DESC";
            ranges.add(new Range(range, count(range, wanted)));
            below = top;
        }
        int[] quotas = Quotas.of(wanted, ranges.stream().mapToLong(Range::rows).toArray());
        for (int index = 0; index < quotas.length; index++) {
            fromStart(ranges.get(index).from(), quotas[index], quotas[index]);
        }
        return true;
    }

    private @Nullable BigInteger end(String from, String key, String direction) throws SQLException {
        List<String> found = new ArrayList<>();
        run(
                key,
                from + " WHERE " + key + " IS NOT NULL ORDER BY " + key + " " + direction,
                1,
                (row, index) -> found.add(row.getString(1)));
        // SQLite keeps any value in any column.
        return found.stream()
                .filter(text -> text.matches("-?\\d{1,40}"))
                .findFirst()
                .map(BigInteger::new)
                .orElse(null);
    }

    private int count(String from, int most) throws SQLException {
        return queries.run("SELECT 1 FROM " + from + dialect.limit(most), most, 1, (row, index) -> {});
    }

    private void run(String values, String from, int most, Queries.RowTaker taker) throws SQLException {
        int width =
                1 + (int) values.chars().filter(character -> character == ',').count();
        queries.run("SELECT " + values + " FROM " + from + dialect.limit(most), most, width, taker);
    }

    private String values(List<Field> fields) {
        return fields.stream().map(dialect::value).collect(Collectors.joining(", "));
    }
}
