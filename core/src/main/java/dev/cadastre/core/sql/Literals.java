package dev.cadastre.core.sql;

import org.jspecify.annotations.Nullable;

/** Takes the values out of SQL that is to be kept. */
public final class Literals {
    private Literals() {}

    /**
     * The text without its comments, and with a stand-in for each string and number that could be a row's value. The
     * result has the same lineage. It works on any text, in linear time, and blanks more when in doubt.
     *
     * @param dialect null when it is not known
     */
    public static String blank(String sql, @Nullable Dialect dialect) {
        throw new UnsupportedOperationException();
    }
}
