package dev.cadastre.core.monitor;

import dev.cadastre.core.answers.SchemaChange;
import dev.cadastre.core.baseline.Baseline;
import dev.cadastre.core.baseline.BaselineFile;
import dev.cadastre.core.check.CheckOptions;
import dev.cadastre.core.compatibility.Versioned;
import dev.cadastre.core.drift.Drift;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.inventory.StoredSchema;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.RuleSettings;
import dev.cadastre.core.rules.ColumnRules;
import dev.cadastre.core.source.Disagreement;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.support.Lazy;
import dev.cadastre.core.text.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whether a dataset's schema has moved away from its file, from the next layer, or from what it lately was. */
final class Drifts {
    private static final Set<Code> CODES = EnumSet.of(
            Code.COLUMN_UNCLASSIFIED,
            Code.COLUMN_RENAMED,
            Code.COLUMN_RETYPED,
            Code.COLUMN_DROPPED,
            Code.IDS_REASSIGNED);
    private static final int MOST_CHANGES = 3;

    private final MonitorInputs inputs;
    private final Survey survey;
    private final Function<DatasetName, List<DatasetName>> inputsOf;
    private final Supplier<Baseline> baseline;
    private final Map<DatasetName, Optional<String>> own = new HashMap<>();
    private final Map<DatasetName, List<Finding>> layers = new HashMap<>();

    Drifts(MonitorInputs inputs, Survey survey, Function<DatasetName, List<DatasetName>> inputsOf) {
        this.inputs = inputs;
        this.survey = survey;
        this.inputsOf = inputsOf;
        Path file = CheckOptions.baselineOf(inputs.project());
        this.baseline = new Lazy<>(() -> read(file));
    }

    /** A sentence, if the dataset has drifted in itself or from one of these readers. */
    Optional<String> of(DatasetName name, Collection<DatasetName> readers) {
        ObservedDataset table = survey.table(name);
        if (table == null) {
            return Optional.empty();
        }
        return own.computeIfAbsent(
                        name,
                        unused -> fromFile(table)
                                .or(() -> Optional.ofNullable(survey.disagreement(name))
                                        .map(Disagreement::message))
                                .or(() -> lately(table)))
                .or(() -> readers.stream()
                        .flatMap(reader -> fromReader(name, reader))
                        .findFirst());
    }

    /** What a baseline accepts is old, and explains nothing that broke today. */
    private Optional<String> fromFile(ObservedDataset table) {
        TableFile file = survey.governance().files().get(table.name());
        if (file == null || !file.isDescribed()) {
            return Optional.empty();
        }
        RuleSettings rules = inputs.project().rules();
        TableMatch match = TableMatch.of(file, table, Identity.ID);
        List<Finding> findings = new ArrayList<>();
        ColumnRules.check(match, rules, findings);
        List<Finding> drift = rules.rate(findings).stream()
                .filter(finding ->
                        CODES.contains(finding.code()) && !baseline.get().covers(finding, match))
                .toList();
        return drift.stream()
                .findFirst()
                .map(first -> "Its schema differs from its file"
                        + (drift.size() == 1 ? "" : " in " + drift.size() + " ways") + ": " + first.message());
    }

    private Optional<String> lately(ObservedDataset table) {
        Recorded recorded = survey.lastScanOf(table.name());
        if (recorded == null) {
            return Optional.empty();
        }
        List<StoredSchema> versions = inputs.inventory().schemas(recorded.id());
        Instant since = inputs.now().minus(inputs.project().monitor().recent());
        StoredSchema before = versions.get(0);
        for (StoredSchema version : versions) {
            before = version.seenAt().isBefore(since) ? version : before;
        }
        boolean sameIds = table.kind() == ObservedDataset.Kind.TABLE
                && survey.recorded(table) != null
                && versions.get(versions.size() - 1).content().idsCount();
        List<String> changes =
                SchemaChange.between(before.content().schema(), new Versioned(table.schema(), null, sameIds)).stream()
                        .map(change -> change.column() + " was "
                                + Words.spelling(change.kind()).replace('-', ' '))
                        .toList();
        return changes.isEmpty()
                ? Optional.empty()
                : Optional.of("Its schema has lately changed: " + Words.list(changes, MOST_CHANGES) + ".");
    }

    private Stream<String> fromReader(DatasetName name, DatasetName reader) {
        return layers.computeIfAbsent(reader, this::compareWithUpstream).stream()
                .filter(finding -> name.toString().equals(finding.cause()))
                .map(finding -> "Its schema disagrees with " + reader + ": "
                        + finding.message().replace("this table", "that table"));
    }

    private List<Finding> compareWithUpstream(DatasetName reader) {
        TableFile file = survey.governance().files().get(reader);
        ObservedDataset table = survey.table(reader);
        if (file == null || table == null) {
            return List.of();
        }
        Map<DatasetName, ObservedDataset> upstreams = inputsOf.apply(reader).stream()
                .flatMap(input -> Stream.ofNullable(survey.table(input)))
                .collect(Collectors.toMap(ObservedDataset::name, input -> input));
        return Drift.between(inputs.project(), file, table, upstreams);
    }

    private static Baseline read(@Nullable Path file) {
        try {
            return file == null ? Baseline.EMPTY : BaselineFile.read(file);
        } catch (CadastreException reportedByCheck) {
            return Baseline.EMPTY;
        }
    }
}
