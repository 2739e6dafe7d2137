package dev.cadastre.sources.jdbc;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.sample.Candidate;
import dev.cadastre.core.sample.FilePicker;
import dev.cadastre.core.sample.Quotas;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.SampleBuilder;
import dev.cadastre.core.sample.Texts;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.text.Words;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Draws random pages of a table or of each chosen partition, and then random rows of those. It needs no statistics. */
final class PostgresRows {
    private static final SqlSyntax SYNTAX = SqlSyntax.STANDARD;
    private static final int FEWEST_PAGES = 128;
    private static final int MOST_ITEMS = 100;

    /** A table that is mostly dead rows is looked at once more, in so many times the pages. */
    private static final int SECOND_LOOK = 32;

    private static final Pattern TEXT = Pattern.compile("text|character.*|jsonb?|xml");

    private static final String ALLOWED = """
            SELECT attname FROM pg_attribute WHERE attrelid = CAST(? AS regclass) AND attnum > 0 AND NOT attisdropped
                AND has_column_privilege(attrelid, attnum, 'SELECT')
            """;

    /** Read by itself, a partition would escape its table's row policies. */
    private static final String MEMBERS = """
            WITH RECURSIVE tree (oid, guarded) AS (
                SELECT oid, relrowsecurity FROM pg_class WHERE oid = CAST(? AS regclass)
                UNION ALL SELECT inhrelid, guarded FROM pg_inherits JOIN tree ON inhparent = tree.oid)
            SELECT c.oid, CAST(CAST(c.oid AS regclass) AS text) AS name, c.relkind IN ('r', 'm') AS paged,
                pg_relation_size(c.oid) / CAST(current_setting('block_size') AS int) AS pages,
                NOT guarded AND has_table_privilege(c.oid, 'SELECT') AND has_schema_privilege(relnamespace, 'USAGE')
                    AS direct,
                CASE WHEN relispartition THEN pg_get_partition_constraintdef(c.oid) END AS bounds
            FROM tree JOIN pg_class c ON c.oid = tree.oid WHERE c.relkind <> 'p'
            """;

    /** A table, view or partition with rows of its own. */
    private record Member(
            long oid,
            String name,
            boolean paged,
            long pages,
            boolean direct,
            @Nullable String bounds) {}

    /** Some of a relation's pages, and how many rows they hold. */
    private record Pages(String from, double percent, long rows) {}

    private final Session session;
    private final Queries queries;
    private final String table;
    private final AllowedColumns columns;
    private final long seed;

    PostgresRows(Session session, Address address, ObservedDataset dataset, long seed) throws SQLException {
        this.session = session;
        this.queries = new Queries(session, address);
        this.table = SYNTAX.name(dataset.name());
        this.seed = seed;
        Set<String> allowed = Set.copyOf(session.query(ALLOWED, List.of(table), row -> row.getString(1)));
        List<Field> all = dataset.schema().fields();
        List<Field> fields =
                all.stream().filter(field -> allowed.contains(field.name())).toList();
        // With no column allowed, the server is left to refuse.
        columns =
                fields.isEmpty() ? new AllowedColumns(all, 0) : new AllowedColumns(fields, all.size() - fields.size());
    }

    Sample draw(int rows) throws SQLException {
        session.execute("SET LOCAL synchronize_seqscans = off; SET LOCAL max_parallel_workers_per_gather = 0");
        List<Member> members = session.query(
                MEMBERS,
                List.of(table),
                row -> new Member(
                        row.getLong("oid"),
                        row.getString("name"),
                        row.getBoolean("paged"),
                        row.getLong("pages"),
                        row.getBoolean("direct"),
                        row.getString("bounds")));
        SampleBuilder sample = columns.newSample(seed);
        if (!members.stream().allMatch(Member::paged)) {
            read(table, rows, sample);
            boolean all = sample.rows() < rows;
            return sample.build(all ? (long) sample.rows() : null, columns.extent(all ? "" : "only the first rows"));
        }
        long pages = members.stream().mapToLong(Member::pages).sum();
        boolean apart = members.stream()
                .allMatch(member -> member.bounds() != null && (member.direct() || columns.refused() == 0));
        FilePicker<Member> picker = new FilePicker<>(seed);
        members.forEach(member ->
                picker.offer(new Candidate<>(member, member.name(), member.name(), member.pages(), member.oid())));
        List<Candidate<Member>> chosen = picker.chosen(rows);
        List<Pages> drawn = new ArrayList<>();
        if (apart) {
            int[] shares = Quotas.of(
                    Math.max(rows, FEWEST_PAGES * chosen.size()),
                    chosen.stream().mapToLong(Candidate::size).toArray());
            for (int index = 0; index < shares.length; index++) {
                drawn.add(partition(chosen.get(index).file(), shares[index], pages));
            }
        } else {
            drawn.add(pages(table, "", pages, Math.max(rows, FEWEST_PAGES)));
        }
        int[] quotas = Quotas.of(rows, drawn.stream().mapToLong(Pages::rows).toArray());
        for (int index = 0; index < quotas.length; index++) {
            read(
                    drawn.get(index).from() + " ORDER BY md5(" + seed + " || ':' || row_number() OVER ())",
                    quotas[index],
                    sample);
        }
        boolean everyPage = drawn.stream().allMatch(each -> each.percent() == 100);
        Long ofRows = everyPage && (!apart || chosen.size() == picker.files())
                ? drawn.stream().mapToLong(Pages::rows).sum()
                : null;
        String where = apart && !chosen.isEmpty()
                ? " of " + chosen.size() + " of " + Words.count(picker.files(), "partition")
                : "";
        return sample.build(ofRows, columns.extent((everyPage ? "all pages" : "random pages") + where));
    }

    /** The planner skips no partition for the bounds of a hash or default one, so those get only the table's share. */
    private Pages partition(Member member, int wanted, long pagesOfTable) throws SQLException {
        if (member.direct()) {
            return pages(member.name(), "", member.pages(), wanted);
        }
        String bounds = requireNonNull(member.bounds());
        boolean pruned = !bounds.contains("satisfies_hash_partition") && !bounds.contains("NOT (");
        return pages(
                table,
                " WHERE " + bounds,
                pruned ? member.pages() : pagesOfTable,
                pruned ? wanted : Math.max(wanted, FEWEST_PAGES));
    }

    private Pages pages(String relation, String where, long pages, int wanted) throws SQLException {
        Pages first = look(relation, where, 100.0 * wanted / Math.max(1, pages));
        return first.rows() >= wanted || first.percent() == 100
                ? first
                : look(relation, where, first.percent() * SECOND_LOOK);
    }

    private Pages look(String relation, String where, double asked) throws SQLException {
        double percent = Math.min(100, asked);
        String from = relation + " TABLESAMPLE SYSTEM (" + percent + ") REPEATABLE (" + seed + ")" + where;
        return new Pages(
                from,
                percent,
                session.query("SELECT count(*) FROM " + from, row -> row.getLong(1))
                        .get(0));
    }

    private void read(String from, int rows, SampleBuilder sample) throws SQLException {
        if (rows == 0) {
            return;
        }
        List<Field> fields = columns.fields();
        String names = fields.stream().map(field -> SYNTAX.name(field.name())).collect(Collectors.joining(", "));
        String values = fields.stream()
                .map(field -> value("drawn." + SYNTAX.name(field.name()), field.type()))
                .collect(Collectors.joining(", "));
        queries.run(
                "SELECT " + values + " FROM (SELECT " + names + " FROM " + from + " LIMIT " + rows + ") drawn",
                rows,
                Math.max(1, fields.size()),
                (row, index) -> sample.add(Queries.members(row, fields)));
    }

    /** JSON's spelling is ISO 8601 for times, has no exponent, and names the members of a composite value. */
    private static String value(String column, DataType type) {
        if (type instanceof DataType.ListOf list) {
            return "CASE WHEN " + column + " IS NOT NULL THEN ARRAY(SELECT " + value("items.item", list.element())
                    + " FROM (SELECT unnest(" + column + ") AS item LIMIT " + MOST_ITEMS + ") items) END";
        } else if (type.spelling().equals("bytea")) {
            return "substr(" + column + ", 1, " + Texts.LONGEST_BYTES + ")";
        }
        String text = TEXT.matcher(type.spelling()).matches()
                ? "CAST(" + column + " AS text)"
                : "to_jsonb(" + column + ") #>> '{}'";
        return "substr(" + text + ", 1, " + (Texts.LONGEST + 1) + ")";
    }
}
