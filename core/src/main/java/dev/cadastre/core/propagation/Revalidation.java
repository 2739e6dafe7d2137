package dev.cadastre.core.propagation;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.rules.Commands;
import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.source.ObservedDataset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the approved descriptions whose columns have changed since, and those that a change to a pipeline bears on. */
public final class Revalidation {
    /** The type in the fingerprint of a column that was approved before it existed. */
    public static final String NO_TYPE = "";

    /** A column that a pipeline writes, with what its file says of it. */
    public record Written(
            DatasetName dataset,
            ColumnPath column,
            String pipeline,
            @Nullable String expression,
            @Nullable String description) {}

    private Revalidation() {}

    static List<Finding> check(TableFile file, @Nullable ObservedDataset table, Identity matchBy, Lineage lineage) {
        if (file.columns().stream().allMatch(entry -> entry.reviewedAgainst() == null)) {
            return List.of();
        }
        List<Finding> findings = new ArrayList<>();
        for (Subject subject : Subject.of(file, table, matchBy)) {
            ColumnEntry entry = subject.entry();
            if (entry != null && isOutdated(subject, entry, lineage)) {
                findings.add(Finding.of(
                                Code.NEEDS_REVALIDATION,
                                file.dataset(),
                                file.atLine(entry.lines().description()),
                                "The type of " + subject.path()
                                        + ", or how it is computed, has changed since its description was approved.",
                                "Read the description again, correct it, and run `cadastre review confirm "
                                        + Commands.argument(file.dataset().toString()) + " "
                                        + Commands.argument(subject.path().toString()) + "`.")
                        .about(subject.path(), subject.fieldId()));
            }
        }
        return findings;
    }

    public static boolean isOutdated(Subject subject, ColumnEntry entry, Lineage lineage) {
        String approved = entry.reviewedAgainst();
        if (approved == null
                || entry.description() == null
                || entry.dropped()
                || !Fingerprints.isComparable(approved)
                || subject.type().equals(DataType.UNKNOWN)) {
            return false;
        }
        // While a rename is under way, the pipeline may write either name.
        return Stream.concat(Stream.of(entry.name()), entry.laterNames().stream())
                .noneMatch(name -> Stream.of(subject.type(), NO_TYPE)
                        .anyMatch(type -> Fingerprints.holds(approved, lineage, subject.dataset(), name, type)));
    }

    static List<Written> writtenBy(Derivation pipeline, @Nullable TableFile file) {
        List<Written> written = new ArrayList<>();
        for (OutputColumn column : pipeline.columns().get().columns()) {
            ColumnPath name = column.name();
            if (name != null) {
                String description = Stream.ofNullable(file)
                        .flatMap(each -> each.columns().stream())
                        .filter(entry -> entry.answersTo(name) && !entry.dropped())
                        .flatMap(entry -> Stream.ofNullable(entry.description()))
                        .findFirst()
                        .orElse(null);
                written.add(
                        new Written(pipeline.output(), name, pipeline.producer(), column.expression(), description));
            }
        }
        return written;
    }
}
