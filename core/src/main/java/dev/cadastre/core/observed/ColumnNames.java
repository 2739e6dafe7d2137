package dev.cadastre.core.observed;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a dataset's column by an engine's name for it: exactly, or else the only one that differs in case alone. */
final class ColumnNames {
    static final ColumnNames NONE = new ColumnNames(() -> null, List.of());

    private final Supplier<@Nullable Schema> schema;
    private final List<ColumnPath> paths;
    private @Nullable Map<String, List<ColumnPath>> byFolded;

    /** The schema is fetched again when it is asked for, which is seldom, and not held. */
    ColumnNames(Supplier<@Nullable Schema> schema, List<ColumnPath> paths) {
        this.schema = schema;
        this.paths = paths;
    }

    @Nullable
    Schema schema() {
        return schema.get();
    }

    List<ColumnPath> paths() {
        return paths;
    }

    /** Null when it may be any column. One that the dataset is not known to have keeps its name. */
    @Nullable
    ColumnPath find(String field) {
        if (field.isEmpty() || field.equals("*")) {
            return null;
        }
        List<String> parts = Uris.parts(field);
        if (parts.size() == 1) {
            return find(new ColumnPath(parts));
        }
        ColumnPath dotted = match(ColumnPath.of(field));
        if (dotted != null) {
            return dotted;
        }
        ColumnPath nested = match(new ColumnPath(parts));
        if (nested != null) {
            return nested;
        }
        // Engines name the step into a list, which a path here does not.
        List<String> named = new ArrayList<>(parts);
        named.subList(1, named.size())
                .removeIf(part -> part.equals("_element") || (!paths.isEmpty() && part.equals("element")));
        return find(new ColumnPath(named));
    }

    ColumnPath find(ColumnPath path) {
        return requireNonNullElse(match(path), path);
    }

    private @Nullable ColumnPath match(ColumnPath path) {
        // Most tables are narrow and most names exact, and an index for each of them would fill the heap.
        int exact = paths.size() <= 64 ? paths.indexOf(path) : -1;
        if (exact >= 0 || paths.isEmpty()) {
            return exact < 0 ? null : paths.get(exact);
        }
        List<ColumnPath> alike = index().getOrDefault(fold(path), List.of());
        return alike.size() == 1 ? alike.get(0) : alike.contains(path) ? path : null;
    }

    private synchronized Map<String, List<ColumnPath>> index() {
        if (byFolded == null) {
            byFolded = paths.stream().distinct().collect(Collectors.groupingBy(ColumnNames::fold));
        }
        return byFolded;
    }

    private static String fold(ColumnPath path) {
        return path.toString().toLowerCase(Locale.ROOT);
    }
}
