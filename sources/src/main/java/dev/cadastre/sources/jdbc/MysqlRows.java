package dev.cadastre.sources.jdbc;

import dev.cadastre.core.sample.Candidate;
import dev.cadastre.core.sample.FilePicker;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Texts;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.source.ObservedDataset;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** How MySQL and MariaDB are sampled. */
final class MysqlRows implements KeyedRows.Dialect {
    private static final String KEYS = """
            SELECT column_name FROM information_schema.statistics
            WHERE table_schema = ? AND table_name = ? AND seq_in_index = 1 AND index_type = 'BTREE' AND nullable = ''
            ORDER BY index_name <> 'PRIMARY', non_unique, index_name
            """;

    /** By their bytes, since the count of a new partition's rows may still be 0. */
    private static final String PARTITIONS = """
            SELECT partition_name, sum(data_length), min(partition_ordinal_position) FROM information_schema.partitions
            WHERE table_schema = ? AND table_name = ? AND partition_name IS NOT NULL GROUP BY partition_name
            """;

    private static final Pattern WHOLE = Pattern.compile("(?i)(?:tiny|small|medium|big)?int\\b.*");

    private MysqlRows() {}

    static Sample draw(Session session, Address address, ObservedDataset dataset, int rows, long seed)
            throws SQLException {
        limitQueries(session, address.timeoutMillis() + 1000);
        List<String> path = dataset.name().path();
        List<String> keys = session.query(KEYS, path, row -> row.getString(1)).stream()
                .filter(key -> dataset.schema().fields().stream()
                        .anyMatch(field -> field.name().equals(key)
                                && WHOLE.matcher(field.type().spelling()).matches()))
                .toList();
        FilePicker<String> partitions = new FilePicker<>(seed);
        session.query(
                        PARTITIONS,
                        path,
                        row -> new Candidate<>(
                                " PARTITION (" + SqlSyntax.MYSQL.name(row.getString(1)) + ")",
                                row.getString(1),
                                row.getString(1),
                                1 + row.getLong(2),
                                row.getLong(3)))
                .forEach(partitions::offer);
        return new KeyedRows(new Queries(session, address), new MysqlRows(), dataset, seed)
                .draw(rows, keys, partitions);
    }

    static void limitQueries(Session session, int millis) throws SQLException {
        boolean mariadb = session.query("SELECT version()", row -> row.getString(1))
                .get(0)
                .contains("MariaDB");
        session.execute(
                mariadb
                        ? "SET SESSION max_statement_time = " + (millis + 999) / 1000
                        : "SET SESSION max_execution_time = " + millis);
    }

    @Override
    public String name(String name) {
        return SqlSyntax.MYSQL.name(name);
    }

    /** As text, since the driver fails on a zero date and takes a TINYINT(1) for a boolean. */
    @Override
    public String value(Field field) {
        String column = name(field.name());
        String type = field.type().spelling().toLowerCase(Locale.ROOT).replaceFirst("(?s)[( ].*", "");
        return switch (type) {
            case "float", "double" -> column;
            case "bit" -> column + " + 0";
            case "datetime", "timestamp" -> "REPLACE(CAST(" + column + " AS CHAR), ' ', 'T')";
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob", "vector" ->
                "LEFT(" + column + ", " + Texts.LONGEST_BYTES + ")";
            case "geometry",
                    "point",
                    "linestring",
                    "polygon",
                    "multipoint",
                    "multilinestring",
                    "multipolygon",
                    "geometrycollection",
                    "geomcollection" -> cut("ST_AsText(" + column + ")");
            default -> cut(column);
        };
    }

    @Override
    public String limit(int rows) {
        return " LIMIT " + rows;
    }

    private static String cut(String value) {
        return "CAST(LEFT(" + value + ", " + (Texts.LONGEST + 1) + ") AS CHAR)";
    }
}
