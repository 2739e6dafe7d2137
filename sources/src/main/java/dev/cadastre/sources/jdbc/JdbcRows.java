package dev.cadastre.sources.jdbc;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.governance.RuleQuery;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.quality.CannotRun;
import dev.cadastre.core.quality.QuerySyntax;
import dev.cadastre.core.quality.Rows;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.sources.support.ResolvedSource;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Has a database answer the rules itself, each query on a read-only connection of its own. */
public final class JdbcRows implements Rows.Opener {
    private static final Pattern SQLITE_SLIP = Pattern.compile("\\[SQLITE_ERROR][^(]*\\((no such \\w+|near)");

    private final ResolvedSource source;
    private final Database database;
    private final Failures failures;

    public JdbcRows(ResolvedSource source) {
        Address address = new Address(source);
        this.source = source;
        database = JdbcSource.databaseAt(address);
        failures = new Failures(address, database);
    }

    @Override
    public Rows open(ObservedDataset dataset) {
        DatasetName name = dataset.name();
        Table table = new Table(name, explained(name, () -> database.ruleSyntax(name)));
        try {
            database.select(name, "SELECT 1 FROM " + table.quoted + " WHERE 1 = 0", Duration.ofSeconds(30));
        } catch (SQLException failure) {
            // Left to the rules, a revoked grant would only make them unknown, and nobody would be told.
            if (database.classify(failure) == Database.Trouble.PRIVILEGE) {
                throw new CadastreException(
                        ErrorCode.SOURCE_UNREADABLE,
                        "The database does not let this user read every row of " + name + ".",
                        "Grant SELECT on it. Under PostgreSQL's row-level security, the user also needs BYPASSRLS.");
            }
            if (Failures.isOutage(failure)) {
                throw source.redactor().redact(failures.sampling(name, failure));
            }
        }
        return table;
    }

    @Override
    public void close() {
        database.close();
    }

    private interface Call<T> {
        T run() throws SQLException;
    }

    private <T> T explained(DatasetName name, Call<T> call) {
        try {
            return call.run();
        } catch (SQLException failure) {
            Database.Trouble trouble = database.classify(failure);
            if (Failures.isOutage(failure)
                    || !(trouble == Database.Trouble.OTHER || trouble == Database.Trouble.PRIVILEGE)) {
                throw source.redactor().redact(failures.sampling(name, failure));
            }
            throw new CannotRun(
                    trouble == Database.Trouble.PRIVILEGE
                            ? "The database does not let this user run its query. Grant SELECT on what the rule reads."
                            : "The database gave an error" + Failures.codes(failure) + meaning(failure)
                                    + ". Its message may quote a row, so it is not shown. Try the rule's query and columns in the database's own client.");
        }
    }

    /** The commonest slips in a query, in words of our own. SQLite has one code for them all. */
    private static String meaning(SQLException failure) {
        Matcher sqlite = SQLITE_SLIP.matcher(String.valueOf(failure.getMessage()));
        return switch (sqlite.lookingAt() ? sqlite.group(1) : String.valueOf(failure.getSQLState())) {
            case "42703", "42S22", "no such column" -> ": a column is not there";
            case "42P01", "42S02", "no such table" -> ": a table is not there";
            case "42883", "no such function" -> ": no function or operator fits";
            case "42601", "near" -> ": the syntax is wrong";
            default -> "";
        };
    }

    private final class Table implements Rows {
        private final DatasetName name;
        private final QuerySyntax syntax;
        private final String quoted;

        Table(DatasetName name, QuerySyntax syntax) {
            this.name = name;
            this.syntax = syntax;
            this.quoted = name.path().stream().map(syntax::name).collect(Collectors.joining("."));
        }

        @Override
        public QuerySyntax syntax() {
            return syntax;
        }

        @Override
        public List<List<@Nullable String>> select(Columns columns, UnaryOperator<String> query, Duration limit) {
            return explained(name, () -> database.select(name, query.apply(quoted), limit));
        }

        @Override
        public List<List<@Nullable String>> ask(RuleQuery own, UnaryOperator<String> query, Duration limit) {
            return explained(name, () -> {
                database.screen(own);
                return database.select(name, query.apply(own.naming(quoted)), limit);
            });
        }

        @Override
        public void close() {
            // No connection outlives its query.
        }
    }
}
