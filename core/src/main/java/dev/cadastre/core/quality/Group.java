package dev.cadastre.core.quality;

import dev.cadastre.core.text.Words;
import org.jspecify.annotations.Nullable;

/** The rows that share a value, by its one spelling. The key is null for those that have none. */
record Group(@Nullable String key) {
    /** The one group of a rule without {@code group_by}. */
    static final Group WHOLE = new Group("");

    static final int MOST = Rows.MOST_GROUPS;

    static Group of(Target column, @Nullable String fetched) {
        return new Group(fetched == null ? null : column.key(fetched));
    }

    static void requireFew(int groups, Target column) {
        if (groups > MOST) {
            throw new CannotRun(
                    column.path() + " has more than " + Words.number(MOST) + " values. Group by a column with fewer.");
        }
    }

    @Override
    public String toString() {
        return key == null ? "null" : Words.excerpt(key);
    }
}
