package dev.cadastre.core.draft;

import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLink;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What lineage says of where columns come from. One thread uses it at a time. */
public final class Ancestry {
    private final Estate estate;
    private final Lineage lineage;
    private final Map<DatasetName, List<Subject>> subjects = new HashMap<>();

    /** A column that goes into another one, with its description if a person has reviewed that. */
    public record Input(
            ColumnRef column, Flow flow, @Nullable String description) {}

    public Ancestry(Estate estate, Lineage lineage) {
        this.estate = estate;
        this.lineage = lineage;
    }

    /** Those whose values go into it come first. It is never its own input. */
    List<Input> inputs(ColumnRef column) {
        return links(column).stream()
                .map(ColumnLink::from)
                .filter(from -> !nameOf(from).equals(column))
                .distinct()
                .sorted(Comparator.comparing(ColumnInput::flow)
                        .thenComparing(from -> nameOf(from).toString()))
                .map(from -> {
                    Subject reviewed = reviewed(nameOf(from));
                    return new Input(nameOf(from), from.flow(), reviewed == null ? null : reviewed.description());
                })
                .toList();
    }

    /** The SQL that computes it, with literals blanked. A copy has none. */
    List<String> expressions(ColumnRef column) {
        return lineage.into(column.dataset()).stream()
                .flatMap(derivation -> derivation.columns().get().columns().stream())
                .filter(written -> String.valueOf(written.name()).equalsIgnoreCase(column.columnText()))
                .filter(written -> written.inputs().isEmpty()
                        || written.inputs().stream().anyMatch(input -> input.flow() != Flow.COPY))
                .flatMap(written -> Stream.ofNullable(written.expression()))
                .distinct()
                .sorted()
                .toList();
    }

    /** The nearest reviewed column that this one is nothing but a copy of. */
    @Nullable
    Subject original(ColumnRef column) {
        Set<ColumnRef> seen = new HashSet<>(Set.of(column));
        for (ColumnRef at = copied(column); at != null && seen.add(at); at = copied(at)) {
            Subject reviewed = reviewed(at);
            if (reviewed != null) {
                return reviewed;
            }
        }
        return null;
    }

    private @Nullable ColumnRef copied(ColumnRef column) {
        List<ColumnLink> links = links(column).stream()
                .filter(link -> link.from().flow().isDirect())
                .toList();
        boolean plain = !links.isEmpty()
                && expressions(column).isEmpty()
                && links.stream()
                        .allMatch(link -> link.from().flow() == Flow.COPY
                                && !link.isEstimated()
                                && link.from().equals(links.get(0).from()));
        return plain ? nameOf(links.get(0).from()) : null;
    }

    private List<ColumnLink> links(ColumnRef column) {
        return lineage.into(column.dataset()).stream()
                .flatMap(derivation -> ColumnLink.into(derivation.columns().get(), column.column()).stream())
                .toList();
    }

    private @Nullable Subject reviewed(ColumnRef column) {
        return subjects.computeIfAbsent(column.dataset(), this::read).stream()
                .filter(subject -> subject.reviewed() != null && subject.name().equals(column))
                .findFirst()
                .orElse(null);
    }

    private List<Subject> read(DatasetName dataset) {
        if (!estate.project().sources().containsKey(dataset.source())) {
            return List.of();
        }
        Estate holder = estate.selection().contains(dataset)
                ? estate
                : estate.lookAt(Selection.of(List.of(dataset)), Progress.SILENT);
        ObservedDataset table = holder.observed().get(dataset);
        return table == null ? List.of() : Subject.of(holder, table);
    }

    private static ColumnRef nameOf(ColumnInput input) {
        return new ColumnRef(input.dataset(), input.column());
    }
}
