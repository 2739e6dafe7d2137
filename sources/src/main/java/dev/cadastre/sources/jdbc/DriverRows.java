package dev.cadastre.sources.jdbc;

import dev.cadastre.core.sample.FilePicker;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Texts;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.source.ObservedDataset;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** How any other database is sampled, in SQL that all of them take. */
record DriverRows(String quote, boolean sqlite) implements KeyedRows.Dialect {
    private static final Pattern WHOLE =
            Pattern.compile("(?i)(?:tiny|small|big)?int(?:eger|\\d+)?|(?:number|numeric|decimal)\\(\\d+(?:,0)?\\)");

    static Sample draw(Session session, Address address, ObservedDataset dataset, int rows, long seed)
            throws SQLException {

        DriverRows dialect = new DriverRows(quote(session), address.scheme().equals("sqlite"));
        List<String> keys = dialect.indexed(session.connection(), dataset).stream()
                .filter(key -> dataset.schema().fields().stream()
                        .anyMatch(field -> field.name().equals(key)
                                && WHOLE.matcher(field.type().spelling()).matches()))
                .toList();
        return new KeyedRows(new Queries(session, address), dialect, dataset, seed)
                .draw(rows, keys, new FilePicker<>(seed));
    }

    static String quote(Session session) throws SQLException {
        String quote = session.connection().getMetaData().getIdentifierQuoteString();
        return quote == null || quote.isBlank() ? "\"" : quote;
    }

    /** SQLite would take a missing column in double quotes for a text. */
    @Override
    public String name(String name) {
        String mark = sqlite ? "`" : quote;
        return mark + name.replace(mark, mark + mark) + mark;
    }

    @Override
    public String value(Field field) {
        String column = name(field.name());
        return sqlite
                ? "CASE WHEN length(%1$s) > %2$s THEN substr(%1$s, 1, %2$s) ELSE %1$s END"
                        .formatted(column, Texts.LONGEST_BYTES)
                : column;
    }

    @Override
    public String limit(int rows) {
        return "";
    }

    /** A warehouse has keys without indexes, and would read the whole table for each range of one. */
    private List<String> indexed(Connection connection, ObservedDataset dataset) {
        List<String> path = dataset.name().path();
        String schema = path.size() > 1 ? path.get(path.size() - 2) : null;
        List<String> columns = new ArrayList<>();
        try {
            String catalog = path.size() > 2 ? path.get(0) : connection.getCatalog();
            DatabaseMetaData metadata = connection.getMetaData();
            // SQLite's integer key is the table's own order, and is not listed as an index.
            try (ResultSet keys = sqlite
                    ? metadata.getPrimaryKeys(catalog, schema, dataset.name().table())
                    : metadata.getIndexInfo(catalog, schema, dataset.name().table(), true, true)) {
                while (keys.next()) {
                    String column = keys.getString("COLUMN_NAME");
                    if (column != null && keys.getInt(sqlite ? "KEY_SEQ" : "ORDINAL_POSITION") == 1) {
                        columns.add(column);
                    }
                }
            }
        } catch (SQLException | UnsupportedOperationException unsupported) {
            return List.of();
        }
        return columns;
    }
}
