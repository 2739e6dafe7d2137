package dev.cadastre.core.observed;

import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.ColumnPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What is left of a recipe's columns after later runs have written some of them anew. */
final class Rewrites {
    private Rewrites() {}

    static ColumnLineage remainder(ColumnLineage older, List<Supplier<ColumnLineage>> later, ColumnNames output) {
        List<OutputColumn> left = new ArrayList<>(older.columns());
        Set<List<String>> written = new HashSet<>();
        for (Supplier<ColumnLineage> run : later) {
            List<OutputColumn> columns = run.get().columns();
            for (OutputColumn column : columns) {
                if (column.name() != null) {
                    written.add(column.name().parts());
                }
            }
            if (!columns.isEmpty()) {
                // What may be in any column stays until every known column has been written anew.
                left.removeIf(column -> column.name() == null
                        ? output.paths().stream().allMatch(path -> isAmong(path, written))
                        : isAmong(column.name(), written));
                if (left.isEmpty()) {
                    return ColumnLineage.UNKNOWN;
                }
            }
        }
        return new ColumnLineage(List.copyOf(left), older.rowInputs(), older.doubts());
    }

    /** Writing a struct writes its fields. */
    private static boolean isAmong(ColumnPath column, Set<List<String>> written) {
        List<String> parts = column.parts();
        return IntStream.rangeClosed(1, parts.size()).anyMatch(length -> written.contains(parts.subList(0, length)));
    }
}
