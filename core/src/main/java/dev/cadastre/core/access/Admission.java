package dev.cadastre.core.access;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one reading grant gives one user in one table.
 *
 * @param rows its condition, ready for the engine; null for every row
 * @param obstacle why it gives nothing, as a clause; null when it counts
 */
public record Admission(
        Grant grant, @Nullable String rows, @Nullable String obstacle) {
    public static Admission of(Grant grant, Map<String, List<String>> attributes, GuardedTable table) {
        RowFilter filter = grant.rows();
        if (filter == null) {
            return new Admission(grant, null, null);
        }
        if (table.target().isQuarantine()) {
            return new Admission(grant, null, "its filter cannot be applied to quarantined rows");
        }
        StringBuilder rows = new StringBuilder();
        for (RowFilter.Part part : filter.parts()) {
            if (part instanceof RowFilter.Attribute attribute) {
                List<String> values = attributes.getOrDefault(attribute.name(), List.of());
                if (values.isEmpty()) {
                    return new Admission(grant, null, "the user has no " + attribute.name());
                }
                rows.append(RowFilter.literals(values));
            } else if (part instanceof RowFilter.Word word) {
                String obstacle = obstacle(word, table);
                if (obstacle != null) {
                    return new Admission(grant, null, obstacle);
                }
                rows.append(spelling(word, table));
            } else if (part instanceof RowFilter.Sql sql) {
                rows.append(sql.text());
            }
        }
        return new Admission(grant, rows.toString(), null);
    }

    /** Why a grant gives nothing in a table even to a user who has every attribute, as a clause; null when it does. */
    public static @Nullable String obstacle(Grant grant, GuardedTable table) {
        RowFilter filter = grant.rows();
        return filter == null
                ? null
                : of(grant, filter.attributes().stream().collect(Collectors.toMap(name -> name, List::of)), table)
                        .obstacle();
    }

    /** Why a filter cannot use a word on a table, as a clause; null when it can. */
    public static @Nullable String obstacle(RowFilter.Word word, GuardedTable table) {
        if (table.doubtful().contains(word.name())) {
            return "its filter reads " + word.text() + ", which may no longer be the column that was reviewed";
        }
        boolean missing = word.certain()
                && table.exists()
                && !table.renamed().containsKey(word.name())
                && !table.guard(word.name()).current();
        return missing ? "its filter reads " + word.text() + ", which the table does not have" : null;
    }

    /** A filter's word, as a table has it now. */
    public static String spelling(RowFilter.Word word, GuardedTable table) {
        String now = table.renamed().get(word.name());
        return now == null ? word.text() : RowFilter.identifier(now);
    }

    public boolean counts() {
        return obstacle == null;
    }
}
