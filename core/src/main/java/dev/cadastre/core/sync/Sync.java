package dev.cadastre.core.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Renames;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.FileText;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.propagation.EventLineage;
import dev.cadastre.core.propagation.FlowSurvey;
import dev.cadastre.core.propagation.Propagation;
import dev.cadastre.core.pseudonym.IdRules;
import dev.cadastre.core.rules.Commands;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.text.AtomicFiles;
import dev.cadastre.core.text.TextFile;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes blank entries for what is new, and marks what is gone. Nothing is changed for what could not be read. */
public final class Sync {
    private final Estate estate;
    private final Governance governance;
    private final Layout layout;
    private final SyncOptions options;
    private final @Nullable Propagation propagation;
    private final Map<ColumnRef, DatasetName> copiedIds;
    /** Whether ingest has just written the selected table. */
    private final boolean landed;

    /** What became of one file. */
    private static final class Outcome {
        final List<SyncReport.FileChange> changes = new ArrayList<>();
        final List<SyncReport.Left> left = new ArrayList<>();
    }

    private record Job(DatasetName dataset, String file, Consumer<Outcome> work) {}

    /** What lineage has to propose. Working it out may read every file of the project. */
    record Flows(Propagation propagation, Map<ColumnRef, DatasetName> copiedIds) {
        static Flows of(Estate estate, FlowSurvey survey) {
            return new Flows(survey.propagation(), new IdRules(estate, survey, Identity.ID).undeclared());
        }
    }

    private Sync(Estate estate, SyncOptions options, @Nullable Flows flows, boolean landed) {
        this.landed = landed;
        this.estate = estate;
        this.governance = estate.governance();
        this.layout = governance.layout();
        this.options = options;
        this.propagation = flows == null ? null : flows.propagation();
        this.copiedIds = flows == null ? Map.of() : flows.copiedIds();
    }

    public static SyncReport run(Connections connections, SyncOptions options, Progress progress) {
        Estate estate = Estate.survey(connections, options.selection(), progress);
        return run(widened(estate, progress), options);
    }

    public static SyncReport run(Estate estate, SyncOptions options) {
        return new Sync(estate, options, null, false).run(estate.isComplete(), List.of());
    }

    /** As {@link #run}, and it also fills unreviewed entries in from lineage, and plans what the pipelines will make. */
    public static SyncReport propose(
            Connections connections, SyncOptions options, EventLineage events, Progress progress) {
        Estate estate = widened(Estate.look(connections, options.selection(), progress), progress);
        FlowSurvey flows = FlowSurvey.of(estate, Identity.ID, events, progress);
        // With an input unread or a pipeline invalid, a proposal could come out too low.
        boolean sound = flows.isComplete()
                && flows.obstacles().isEmpty()
                && estate.obstacles().isEmpty();
        return new Sync(estate, options, sound ? Flows.of(estate, flows) : null, false).run(sound, flows.obstacles());
    }

    static SyncReport landed(Estate estate, DatasetName table, @Nullable Flows flows) {
        SyncOptions options = new SyncOptions(Selection.of(List.of(table)), false, false, false);
        return new Sync(estate, options, flows, true).run(true, List.of());
    }

    /** A renamed table has one name inside a selection and one outside, and both must be seen to move its file. */
    private static Estate widened(Estate estate, Progress progress) {
        if (estate.selection().patterns().isEmpty()) {
            return estate;
        }
        boolean lostTable =
                estate.filesWithoutTable().stream().anyMatch(file -> file.tableId() != null && !file.planned());
        return lostTable || hasOtherTable(estate) || hasFileElsewhere(estate)
                ? estate.lookAt(
                        estate.selection()
                                .wholeSources(estate.project().sources().keySet()),
                        progress)
                : estate;
    }

    private static boolean hasOtherTable(Estate estate) {
        return estate.observed().values().stream().anyMatch(table -> {
            TableFile file = estate.governance().files().get(table.name());
            return file != null && file.isForAnotherTable(table.tableId());
        });
    }

    private static boolean hasFileElsewhere(Estate estate) {
        Set<String> tableIds = estate.tablesWithoutFile().stream()
                .flatMap(table -> Stream.ofNullable(table.tableId()))
                .collect(Collectors.toSet());
        return !tableIds.isEmpty()
                && Governance.load(
                                estate.governance().layout(),
                                name -> !estate.selection().contains(name))
                        .files()
                        .values()
                        .stream()
                        .anyMatch(file -> file.tableId() != null
                                && tableIds.contains(file.tableId().value()));
    }

    private SyncReport run(boolean sound, List<Finding> moreObstacles) {
        List<SyncReport.FileChange> changes = new ArrayList<>();
        List<SyncReport.Left> left = new ArrayList<>();
        for (Outcome outcome : (propagation == null ? jobs().parallelStream() : jobs().stream())
                .map(Sync::attempt)
                .toList()) {
            changes.addAll(outcome.changes);
            left.addAll(outcome.left);
        }
        boolean complete = sound && left.stream().noneMatch(SyncReport.Left::failed);
        return new SyncReport(
                complete,
                changes,
                left,
                Stream.concat(estate.obstacles().stream(), moreObstacles.stream())
                        .toList());
    }

    private List<Job> jobs() {
        Renames renames = new Renames(estate);
        Selection selection = options.selection();
        List<Job> jobs = new ArrayList<>();
        for (ObservedDataset table : estate.observed().values()) {
            DatasetName name = table.name();
            TableFile former = renames.formerFile(name);
            if (governance.isInDoubt(name)
                    || governance.isQuarantine(name)
                    || !(selection.contains(name) || (former != null && selection.contains(former.dataset())))) {
                continue;
            }
            String path = layout.fileOf(name);
            TableFile file = governance.files().get(name);
            if (file != null) {
                jobs.add(new Job(name, path, outcome -> update(file, table, outcome)));
            } else if (former != null) {
                jobs.add(new Job(name, path, outcome -> move(former, table, path, outcome)));
            } else {
                jobs.add(new Job(name, path, outcome -> create(table, path, outcome)));
            }
        }
        for (TableFile file : estate.filesWithoutTable()) {
            if (selection.contains(file.dataset()) && !file.planned() && renames.newName(file) == null) {
                jobs.add(new Job(
                        file.dataset(),
                        file.place().file(),
                        outcome -> retire(file, renames.livesOnAs(file), outcome)));
            }
        }
        if (propagation != null) {
            jobs.addAll(plannedJobs(propagation));
        }
        Map<DatasetName, DatasetName> held = HeldFiles.of(estate, options);
        jobs.replaceAll(job -> {
            DatasetName now = held.get(job.dataset());
            return now == null ? job : new Job(job.dataset(), job.file(), outcome -> hold(job, now, outcome));
        });
        return jobs;
    }

    private static void hold(Job job, DatasetName now, Outcome outcome) {
        String reason = "Its table is now " + now + ", whose file was written for another. Settle that first: "
                + Commands.on("check", now) + " says how, and if it is clean, sync both together.";
        outcome.left.add(new SyncReport.Left(job.dataset(), job.file(), reason, false));
    }

    private List<Job> plannedJobs(Propagation flows) {
        List<Job> jobs = new ArrayList<>();
        for (TableFile file : estate.filesWithoutTable()) {
            if (file.planned() && flows.writes(file.dataset())) {
                jobs.add(new Job(file.dataset(), file.place().file(), outcome -> update(file, null, outcome)));
            }
        }
        for (DatasetName name : flows.toBeMade()) {
            String path = layout.fileOf(name);
            String text = NewEntries.plannedFile(governance.defaultsOf(name));
            jobs.add(new Job(name, path, outcome -> create(name, path, text, "planned", outcome)));
        }
        return jobs.stream()
                .filter(job -> options.selection().contains(job.dataset()))
                .toList();
    }

    private static Outcome attempt(Job job) {
        Outcome outcome = new Outcome();
        try {
            job.work().accept(outcome);
        } catch (CadastreException e) {
            outcome.left.add(new SyncReport.Left(job.dataset(), job.file(), e.problem() + " " + e.remedy(), true));
        }
        return outcome;
    }

    private void create(ObservedDataset table, String path, Outcome outcome) {
        String text = NewEntries.file(table, governance.defaultsOf(table.name()));
        create(table.name(), path, text, Words.count(table.schema().columns().size(), "column"), outcome);
    }

    private void create(DatasetName name, String path, String blank, String detail, Outcome outcome) {
        List<String> details = new ArrayList<>(List.of(detail));
        byte[] content = blank.getBytes(UTF_8);
        if (landed || (propagation != null && propagation.writes(name))) {
            FileText text = new FileText(TextFile.of(blank), path, name, governance);
            details.addAll(propose(text));
            content = text.bytes();
        }
        if (!options.dryRun()) {
            layout.staging().create(layout.resolve(path), content);
        }
        outcome.changes.add(new SyncReport.FileChange(name, path, SyncReport.Action.CREATED, details));
    }

    /** The table is null while it is only planned. */
    private void update(TableFile file, @Nullable ObservedDataset table, Outcome outcome) {
        String path = file.place().file();
        FileUpdate update = table == null ? null : new FileUpdate(file, table, options);
        if (!landed
                && update != null
                && update.edits.isEmpty()
                && (propagation == null || !propagation.writes(file.dataset()))) {
            leave(update, file.dataset(), path, outcome);
            return;
        }
        List<String> details = rewrite(FileText.read(path, file.dataset(), governance), table, path, outcome);
        if (!details.isEmpty()) {
            outcome.changes.add(new SyncReport.FileChange(file.dataset(), path, SyncReport.Action.UPDATED, details));
        }
    }

    private void move(TableFile former, ObservedDataset table, String path, Outcome outcome) {
        String from = former.place().file();
        List<String> edited = rewrite(FileText.read(from, table.name(), governance), table, path, outcome);
        if (!options.dryRun()) {
            AtomicFiles.move(layout.resolve(from), layout.resolve(path));
        }
        List<String> details = new ArrayList<>(List.of("from " + from));
        if (!governance.defaultsOf(former.dataset()).equals(governance.defaultsOf(table.name()))) {
            details.add("it now inherits from another _defaults.yaml");
        }
        details.addAll(edited);
        outcome.changes.add(new SyncReport.FileChange(table.name(), path, SyncReport.Action.MOVED, details));
    }

    private void retire(TableFile file, @Nullable DatasetName livesOnAs, Outcome outcome) {
        String path = file.place().file();
        if (livesOnAs != null && !file.dropped()) {
            String reason =
                    "The table is now " + livesOnAs + ", and another file stands in the way. Merge the two by hand.";
            outcome.left.add(new SyncReport.Left(file.dataset(), path, reason, false));
            return;
        }
        // With part of the estate unread, the table may only have moved there.
        if (options.prune()
                && (file.tableId() == null
                        || estate.failures().stream()
                                .noneMatch(failure ->
                                        failure.source().equals(file.dataset().source())))) {
            if (!options.dryRun()) {
                AtomicFiles.delete(layout.resolve(path));
            }
            outcome.changes.add(new SyncReport.FileChange(
                    file.dataset(), path, SyncReport.Action.DELETED, List.of("the table is gone")));
        } else if (options.prune()) {
            String reason =
                    "The table was not found, but it may have moved to a part of the source that could not be read.";
            outcome.left.add(new SyncReport.Left(file.dataset(), path, reason, false));
        } else if (!file.dropped()) {
            String reason = "The source has no such table. If it is gone, "
                    + Commands.on("sync --prune", file.dataset()) + " deletes the file.";
            outcome.left.add(new SyncReport.Left(file.dataset(), path, reason, false));
        }
    }

    /** Edits a file where it lies, and says what was done. What is left for a person goes under the path that it will have. */
    private List<String> rewrite(FileText text, @Nullable ObservedDataset table, String finalPath, Outcome outcome) {
        List<String> details = new ArrayList<>();
        if (table != null) {
            FileUpdate update = new FileUpdate(text.file(), table, options);
            text.apply(update.edits);
            details.addAll(update.details());
            leave(update, table.name(), finalPath, outcome);
        }
        details.addAll(propose(text));
        if (text.isChanged() && !options.dryRun()) {
            layout.staging().write(layout.resolve(text.file().place().file()), text.bytes());
        }
        return text.isChanged() && details.isEmpty() ? List.of("tidied its entries") : details;
    }

    private List<String> propose(FileText text) {
        List<String> details = List.of();
        if (propagation != null) {
            ProposalEdits proposals = new ProposalEdits(text.file(), propagation, copiedIds);
            text.apply(proposals.edits);
            details = proposals.details();
        }
        if (landed) {
            text.apply(LandedEntries.pendingMarks(text.file()));
        }
        return details;
    }

    private static void leave(FileUpdate update, DatasetName name, String path, Outcome outcome) {
        update.left().forEach(reason -> outcome.left.add(new SyncReport.Left(name, path, reason, false)));
    }
}
