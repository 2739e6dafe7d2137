package dev.cadastre.engines.duckdb;

import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A failure in DuckDB. Its message is only the kind of error, because DuckDB's own may quote a row. */
public final class DuckDbException extends RuntimeException {
    private static final Pattern KIND = Pattern.compile("[A-Za-z ]{1,30}? Error(?=:)");

    private final String detail;

    DuckDbException(SQLException failure) {
        super(kindOf(String.valueOf(failure.getMessage())));
        this.detail = String.valueOf(failure.getMessage());
    }

    public String kind() {
        return kindOf(detail);
    }

    /** DuckDB's words, without its copy of the SQL. They may be shown only if that database was given no row. */
    public String detailWithValues() {
        return detail.replaceFirst("(?s)\\s*\\nLINE \\d+:.*", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    /** The line of the statement that DuckDB points at, if it does. */
    public @Nullable Integer line() {
        Matcher line = Pattern.compile("\\nLINE (\\d{1,9}):").matcher(detail);
        return line.find() ? Integer.valueOf(line.group(1)) : null;
    }

    private static String kindOf(String message) {
        Matcher kind = KIND.matcher(message);
        return kind.lookingAt() ? kind.group() : "Error";
    }
}
