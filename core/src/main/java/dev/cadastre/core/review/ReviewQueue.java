package dev.cadastre.core.review;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.detection.DetectionStore;
import dev.cadastre.core.detection.StoredProfiles;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.events.EventStore;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.observed.ObservedLineage;
import dev.cadastre.core.propagation.FlowSurvey;
import dev.cadastre.core.propagation.Revalidation;
import dev.cadastre.core.propagation.Subject;
import dev.cadastre.core.proposal.ProposalStore;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What waits for a person, as the sources, the files and the store have it now. One thread uses it at a time. */
public final class ReviewQueue {
    private static final Comparator<Item> BY_NAME =
            Comparator.<Item, DatasetName>comparing(item -> item.subject().dataset());
    // A level that is too low exposes data, and one that is too high only annoys.
    private static final Comparator<Item> BY_RISK = Comparator.<Item, Boolean>comparing(item -> item.conflict() == null)
            .thenComparing(Item::classification, Comparator.nullsLast(Comparator.<Classification>naturalOrder()))
            .thenComparing(BY_NAME);

    private final Estate estate;
    private final FlowSurvey flows;
    private final Items items;
    private final Map<DatasetName, List<Subject>> subjects = new HashMap<>();

    private ReviewQueue(Estate estate, FlowSurvey flows, Items items) {
        this.estate = estate;
        this.flows = flows;
        this.items = items;
    }

    /** Lineage includes what events show, as it did for the drafts. The stores must stay open while it is in use. */
    public static ReviewQueue of(
            Connections connections,
            Selection selection,
            ProposalStore proposals,
            DetectionStore detections,
            Inventory inventory,
            EventStore events,
            Progress progress) {
        Estate estate = Estate.look(connections, selection, progress);
        KnownDatasets scanned = KnownDatasets.scanned(inventory);
        ObservedLineage observed = new ObservedLineage(events);
        FlowSurvey flows = FlowSurvey.of(
                estate, Identity.ID, tables -> observed.current(estate.project(), scanned.with(tables)), progress);
        return new ReviewQueue(estate, flows, new Items(estate, flows, proposals, StoredProfiles.read(detections)));
    }

    /** The invalid files and unreadable sources, behind which more may wait. */
    public List<Finding> obstacles() {
        return Stream.concat(estate.obstacles().stream(), flows.obstacles().stream())
                .toList();
    }

    /** Conflicts first, and then the least protected. A null owner is any. */
    public List<Item> open(@Nullable String owner) {
        requireTeam(owner);
        return datasets().stream()
                .filter(name -> owner == null
                        || owner.equals(estate.governance().settingsOf(name).ownerName()))
                .flatMap(this::openIn)
                .sorted(BY_RISK)
                .toList();
    }

    Stream<Item> openIn(DatasetName dataset) {
        return subjectsOf(dataset).stream()
                .filter(items::mayBeOpen)
                .map(items::of)
                .filter(Item::isOpen);
    }

    /** Any column, be something open for it or not. */
    public Item item(DatasetName dataset, String column) {
        List<Subject> all = subjectsOf(dataset);
        for (Subject subject : all) {
            if (subject.path().toString().equals(column)) {
                return items.of(subject);
            }
        }
        List<Subject> unquoted = all.stream()
                .filter(subject -> String.join(".", subject.path().parts()).equals(column))
                .toList();
        if (unquoted.size() == 1) {
            return items.of(unquoted.get(0));
        }
        throw new CadastreException(
                ErrorCode.DATASET_NOT_FOUND,
                dataset + " has no column " + Words.excerpt(column) + ".",
                Spelling.suggest(
                        column,
                        all.stream().map(subject -> subject.path().toString()).toList()));
    }

    /** The columns whose approved descriptions give {@code needs-revalidation}. */
    public List<Item> outdated(DatasetName dataset) {
        return subjectsOf(dataset).stream()
                .filter(subject ->
                        subject.entry() != null && Revalidation.isOutdated(subject, subject.entry(), flows.lineage()))
                .map(items::of)
                .toList();
    }

    /** The open plain copies of a reviewed column, but for those that anything sets apart from it. */
    public List<Item> copiesOf(Item original) {
        ColumnEntry entry = original.subject().entry();
        if (entry == null || !entry.isReviewed()) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    original.subject() + " is not reviewed, so its copies cannot be approved as a group.",
                    "Review it first.");
        }
        ColumnRef column =
                new ColumnRef(original.subject().dataset(), original.subject().path());
        return open(null).stream()
                .filter(item -> column.equals(item.copyOf()) && item.conflict() == null && item.stale() == null)
                .filter(item -> item.classification() == null || item.classification() == entry.classification())
                .filter(item -> item.description() == null || item.description().equals(entry.description()))
                .filter(item -> item.classification() != null || item.description() != null)
                .toList();
    }

    public DatasetName dataset(String typed) {
        Selection named = Selection.parse(List.of(typed));
        requireSound();
        named.requireEachToFit(datasets(), datasets(), true);
        return estate.theOneDataset(named.patterns().get(0), datasets());
    }

    /** With an input unread or a pipeline invalid, a level could come out too low. */
    void requireSound() {
        obstacles().stream().findFirst().ifPresent(obstacle -> {
            throw new CadastreException(
                    obstacle.code() == Code.FILE_INVALID ? ErrorCode.FILE_INVALID : ErrorCode.SOURCE_UNREADABLE,
                    obstacle.place() + ": " + obstacle.message(),
                    obstacle.remedy());
        });
    }

    Estate estate() {
        return estate;
    }

    private SortedSet<DatasetName> datasets() {
        SortedSet<DatasetName> names = new TreeSet<>(estate.observed().keySet());
        estate.filesWithoutTable().stream().filter(TableFile::planned).forEach(file -> names.add(file.dataset()));
        names.removeIf(estate.governance()::isInDoubt);
        return names;
    }

    private List<Subject> subjectsOf(DatasetName dataset) {
        return subjects.computeIfAbsent(dataset, unused -> {
            TableFile file = estate.governance().files().get(dataset);
            ObservedDataset table = estate.observed().get(dataset);
            return file == null ? Subject.of(requireNonNull(table)) : Subject.of(file, table, Identity.ID);
        });
    }

    private void requireTeam(@Nullable String owner) {
        Teams teams = estate.governance().teams();
        if (owner != null
                && teams != null
                && !teams.living().contains(owner)
                && !teams.retired().contains(owner)) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "There is no team " + Words.excerpt(owner) + ".",
                    Spelling.suggest(owner, teams.living()));
        }
    }
}
