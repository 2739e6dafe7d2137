package dev.cadastre.core.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one rule for names: the exact spelling first, then one that differs only in case. */
final class Names {
    private Names() {}

    /** Those with the exact name, or else all with that name in any case. */
    static <T> List<T> matching(Collection<T> candidates, Function<T, @Nullable String> naming, String name) {
        List<T> found = new ArrayList<>(1);
        boolean exact = false;
        for (T candidate : candidates) {
            String spelling = naming.apply(candidate);
            if (name.equals(spelling)) {
                if (!exact) {
                    found.clear();
                }
                exact = true;
                found.add(candidate);
            } else if (!exact && name.equalsIgnoreCase(spelling)) {
                found.add(candidate);
            }
        }
        return found;
    }

    /** The spelling that is meant, or null when there is none or no single one. */
    static @Nullable String find(Collection<String> spellings, String name) {
        List<String> found = matching(spellings, spelling -> spelling, name);
        return found.size() == 1 ? found.get(0) : null;
    }

    /** Whether the shorter name is the end of the longer, as {@code t} is of {@code db.t}. */
    static boolean endAlike(List<String> one, List<String> other) {
        for (int back = 1; back <= Math.min(one.size(), other.size()); back++) {
            if (!one.get(one.size() - back).equalsIgnoreCase(other.get(other.size() - back))) {
                return false;
            }
        }
        return !one.isEmpty() && !other.isEmpty();
    }
}
