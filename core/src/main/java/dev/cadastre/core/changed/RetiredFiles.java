package dev.cadastre.core.changed;

import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.name.ColumnPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The files that a change takes away. Without a table_id, one that has moved is known by its columns. */
final class RetiredFiles {
    private record Likeness(TableFile retired, long sharedColumns, int sharedEnding) {}

    private final Map<ColumnPath, List<TableFile>> byColumn = new HashMap<>();

    RetiredFiles(List<TableFile> files) {
        for (TableFile file : files) {
            namesIn(file)
                    .forEach(name -> byColumn.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(file));
        }
    }

    /** The one with most of the file's columns, and at least half. Of equals, the one whose name ends most alike. */
    @Nullable
    TableFile mostAlike(TableFile file) {
        Set<ColumnPath> names = namesIn(file);
        int least = (names.size() + 1) / 2;
        Map<String, TableFile> candidates = new HashMap<>();
        // Whatever has that many has one of the rarer half, so a name that all tables share costs no pass over them.
        names.stream()
                .map(name -> byColumn.getOrDefault(name, List.of()))
                .sorted(Comparator.comparingInt(List::size))
                .limit(names.size() - least + 1L)
                .flatMap(List::stream)
                .forEach(retired -> candidates.put(retired.place().file(), retired));
        return candidates.values().stream()
                .map(retired -> new Likeness(
                        retired,
                        retired.columns().stream()
                                .map(ColumnEntry::name)
                                .filter(names::contains)
                                .count(),
                        sharedEnding(retired.dataset().path(), file.dataset().path())))
                .filter(likeness -> likeness.sharedColumns() >= least)
                .max(Comparator.comparingLong(Likeness::sharedColumns)
                        .thenComparingInt(Likeness::sharedEnding)
                        .thenComparing(likeness -> likeness.retired().dataset(), Comparator.reverseOrder()))
                .map(Likeness::retired)
                .orElse(null);
    }

    private static Set<ColumnPath> namesIn(TableFile file) {
        return file.columns().stream().map(ColumnEntry::name).collect(Collectors.toSet());
    }

    private static int sharedEnding(List<String> one, List<String> other) {
        int shared = 0;
        while (shared < Math.min(one.size(), other.size())
                && one.get(one.size() - 1 - shared).equals(other.get(other.size() - 1 - shared))) {
            shared++;
        }
        return shared;
    }
}
