package dev.cadastre.core.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.SqlStatement;
import dev.cadastre.core.text.BadTextException;
import dev.cadastre.core.text.Words;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The statements of a file, in the dialect that a comment at its top may name. */
public record SqlFile(String text, Dialect dialect, List<SqlStatement> statements) {
    public static final int MAX_BYTES = 4 << 20;

    private static final Pattern NAMED = Pattern.compile("--\\s*dialect\\s*[:=]\\s*(\\S+)", Pattern.CASE_INSENSITIVE);

    /** Throws {@link BadTextException} when the file names a dialect that there is not. */
    public static SqlFile of(String text, Dialect byDefault) {
        return in(text, requireNonNullElse(namedIn(text), byDefault));
    }

    public static SqlFile in(String text, Dialect dialect) {
        return new SqlFile(text, dialect, SqlStatement.parseAll(text, dialect));
    }

    private static @Nullable Dialect namedIn(String text) {
        List<String> heading = text.lines()
                .map(String::strip)
                .takeWhile(line -> line.isEmpty() || line.startsWith("--"))
                .toList();
        for (int index = 0; index < heading.size(); index++) {
            Matcher named = NAMED.matcher(heading.get(index));
            if (named.matches()) {
                Dialect dialect = Dialects.named(named.group(1));
                if (dialect == null) {
                    throw new BadTextException(
                            index + 1,
                            "There is no dialect " + Words.excerpt(named.group(1)) + ".",
                            Dialects.suggest(named.group(1)));
                }
                return dialect;
            }
        }
        return null;
    }
}
