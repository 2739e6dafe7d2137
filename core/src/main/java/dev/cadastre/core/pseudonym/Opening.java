package dev.cadastre.core.pseudonym;

import dev.cadastre.core.access.Access;
import dev.cadastre.core.access.Admission;
import dev.cadastre.core.access.Grant;
import dev.cadastre.core.access.RowFilter;
import dev.cadastre.core.name.DatasetName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What lets someone read a table.
 *
 * @param rows null for every row. Attributes stand in it as they do in the file
 * @param enforced false in audit mode, where it takes no grant
 */
public record Opening(DatasetName dataset, @Nullable String rows, boolean enforced, List<Grant> grants) {
    /** Values that stand for any user's, so that one decision serves all who have these attributes. */
    static Map<String, List<String>> placeholders(Set<String> attributes) {
        return attributes.stream().collect(Collectors.toMap(name -> name, name -> List.of(RowFilter.placeOf(name))));
    }

    /** Of a decision that was made with {@link #placeholders}. */
    static Opening of(Access access) {
        return new Opening(
                access.table().target().dataset(),
                written(rowsOf(access)),
                access.enforced(),
                access.admissions().stream()
                        .filter(Admission::counts)
                        .map(Admission::grant)
                        .toList());
    }

    /** A condition with placeholders, as the file would have it. */
    static @Nullable String written(@Nullable String condition) {
        return condition == null ? null : RowFilter.withBarePlaces(condition);
    }

    static @Nullable String rowsOf(Access access) {
        return access.enforced() ? access.rows() : null;
    }
}
