package dev.cadastre.core.lineage;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One step between two columns, within one derivation.
 *
 * @param to the column that the step leads to, which lies inside {@code written} when a struct is copied whole
 */
public record ColumnLink(ColumnInput from, @Nullable ColumnPath to, OutputColumn written) {
    public boolean isEstimated() {
        return written.estimated() || written.name() == null || from.column() == null;
    }

    /** The steps that end in a column or inside it. Null stands for all columns. */
    public static List<ColumnLink> into(ColumnLineage lineage, @Nullable ColumnPath column) {
        List<ColumnLink> links = linksInto(lineage, column, true);
        return links.isEmpty() && column != null && !isWritten(lineage, column)
                ? linksInto(lineage, column, false)
                : links;
    }

    /** The steps that start in a column, inside it, or in a struct around it. Null stands for all columns. */
    public static List<ColumnLink> outOf(ColumnLineage lineage, DatasetName dataset, @Nullable ColumnPath column) {
        List<ColumnLink> links = new ArrayList<>();
        for (OutputColumn output : lineage.columns()) {
            for (ColumnInput input : output.inputs()) {
                if (!reads(input, dataset, column)) {
                    continue;
                }
                ColumnPath to = output.name();
                ColumnPath from = input.column();
                if (to != null
                        && from != null
                        && column != null
                        && input.flow() == Flow.COPY
                        && column.isInside(from)) {
                    to = column.moved(from, to);
                }
                links.add(new ColumnLink(input, to, output));
            }
        }
        // A struct that is built field by field repeats its fields' inputs, and the fields say more.
        List<ColumnLink> nested = links.stream()
                .filter(link -> link.to != null && link.to.isNested())
                .toList();
        links.removeIf(outer -> outer.to != null
                && nested.stream()
                        .anyMatch(inner -> requireNonNull(inner.to).isInside(outer.to)
                                && Objects.equals(inner.from.column(), outer.from.column())));
        return links;
    }

    /** Whether an input is the column, lies inside it or lies around it. */
    public static boolean reads(ColumnInput input, DatasetName dataset, @Nullable ColumnPath column) {
        ColumnPath read = input.column();
        return input.dataset().equals(dataset)
                && (read == null || column == null || starts(read, column, true) || starts(column, read, true));
    }

    private static boolean isWritten(ColumnLineage lineage, ColumnPath column) {
        return lineage.columns().stream().anyMatch(output -> column.equals(output.name()));
    }

    private static List<ColumnLink> linksInto(ColumnLineage lineage, @Nullable ColumnPath column, boolean exactCase) {
        List<ColumnLink> links = new ArrayList<>();
        OutputColumn around = null;
        int aroundDepth = 0;
        for (OutputColumn output : lineage.columns()) {
            ColumnPath name = output.name();
            if (name == null || column == null || starts(name, column, exactCase)) {
                output.inputs()
                        .forEach(input -> links.add(new ColumnLink(input, column == null ? name : column, output)));
            }
            if (name != null
                    && column != null
                    && name.parts().size() > aroundDepth
                    && starts(column, name, exactCase)) {
                around = output;
                aroundDepth = name.parts().size();
            }
        }
        if (around != null && column != null && aroundDepth < column.parts().size()) {
            for (ColumnInput input : around.inputs()) {
                links.add(new ColumnLink(field(input, column, requireNonNull(around.name())), column, around));
            }
        }
        return links;
    }

    /** A copied struct keeps its fields apart, and anything else may have mixed them. */
    private static ColumnInput field(ColumnInput whole, ColumnPath column, ColumnPath around) {
        ColumnPath read = whole.column();
        return read == null || whole.flow() != Flow.COPY
                ? whole
                : new ColumnInput(whole.dataset(), column.moved(around, read), Flow.COPY);
    }

    private static boolean starts(ColumnPath path, ColumnPath start, boolean exactCase) {
        List<String> parts = start.parts();
        if (path.parts().size() < parts.size()) {
            return false;
        }
        for (int index = 0; index < parts.size(); index++) {
            String part = path.parts().get(index);
            if (!(exactCase ? part.equals(parts.get(index)) : part.equalsIgnoreCase(parts.get(index)))) {
                return false;
            }
        }
        return true;
    }
}
