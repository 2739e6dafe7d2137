package dev.cadastre.core.review;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.FileText;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.GovernanceFormats;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.propagation.Subject;
import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.proposal.Proposal;
import dev.cadastre.core.proposal.ProposalStore;
import dev.cadastre.core.rules.Commands;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.sync.NewEntries;
import dev.cadastre.core.text.AtomicFiles;
import dev.cadastre.core.text.TextFile;
import dev.cadastre.core.yaml.Edits;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Some rulings, with the files as they would leave them. Making it writes nothing, and fails if any ruling would. */
public final class Rulings {
    /** A governance file. It has no text before when it is new. */
    @SuppressWarnings("ArrayRecordComponent")
    public record ChangedFile(String path, byte @Nullable [] before, byte[] after) {}

    private final ReviewQueue queue;
    private final Estate estate;
    private final List<Ruling> rulings;
    private final List<ChangedFile> files = new ArrayList<>();

    public Rulings(ReviewQueue queue, List<Ruling> rulings) {
        queue.requireSound();
        this.queue = queue;
        this.estate = queue.estate();
        this.rulings = List.copyOf(rulings);
        Set<String> seen = new HashSet<>();
        Map<DatasetName, List<Ruling>> byDataset = new TreeMap<>();
        for (Ruling ruling : rulings) {
            Subject subject = ruling.item().subject();
            if (!seen.add(subject.toString())) {
                throw new CadastreException(
                        ErrorCode.USAGE, subject + " is named twice.", "Decide on each column once.");
            }
            if (ruling.action() != Ruling.Action.REJECT || ruling.item().isPending()) {
                requireSettled(subject);
                byDataset
                        .computeIfAbsent(subject.dataset(), unused -> new ArrayList<>())
                        .add(ruling);
            }
        }
        byDataset.forEach(this::edit);
    }

    public List<Ruling> all() {
        return rulings;
    }

    public List<ChangedFile> files() {
        return files;
    }

    public void writeFiles() {
        for (ChangedFile file : files) {
            Path location = estate.governance().layout().resolve(file.path());
            if (file.before() == null) {
                AtomicFiles.create(location, file.after());
            } else {
                AtomicFiles.write(location, file.after());
            }
        }
    }

    /** Comes before the files are written, so that no text that moves to the store can be lost. */
    public void record(ProposalStore store, String reviewer, Instant now) {
        for (Ruling ruling : rulings) {
            Item item = ruling.item();
            ProposalStore.Stored draft = item.draft();
            for (Decision.Part part : ruling.parts()) {
                if (draft != null
                        && (item.proposes(part) || item.needsPerson(part))
                        && (ruling.rejects(part) || item.stale() == null)) {
                    store.decide(draft.id(), decision(ruling, part, reviewer, now));
                }
            }
            if (EntryEdit.displacesDescription(ruling)
                    && (draft == null || !Objects.equals(draft.proposal().description(), item.description()))) {
                Subject subject = item.subject();
                store.add(new Proposal(
                        subject.dataset(),
                        subject.path(),
                        subject.fieldId(),
                        item.stale() == null ? item.fingerprint() : "",
                        "",
                        now,
                        null,
                        null,
                        item.description(),
                        item.provenance(),
                        item.copyOf(),
                        item.evidence(),
                        null,
                        null));
            }
        }
    }

    /** From 0 for the same text, to 1 for nothing in common. */
    static double editDistance(String proposed, String approved) {
        return (double) LevenshteinDistance.getDefaultInstance().apply(proposed, approved)
                / Math.max(proposed.length(), approved.length());
    }

    private static Decision decision(Ruling ruling, Decision.Part part, String reviewer, Instant now) {
        if (ruling.rejects(part)) {
            return new Decision(part, Decision.Verdict.REJECTED, null, reviewer, now);
        }
        String proposed = ruling.item().description();
        boolean ofText = part == Decision.Part.DESCRIPTION;
        boolean same = ofText
                ? Objects.equals(proposed, ruling.description())
                : ruling.classification() == ruling.item().classification();
        return new Decision(
                part,
                same ? Decision.Verdict.APPROVED : Decision.Verdict.EDITED,
                ofText && proposed != null ? editDistance(proposed, requireNonNull(ruling.description())) : null,
                reviewer,
                now,
                ofText ? null : ruling.reason());
    }

    private void edit(DatasetName dataset, List<Ruling> ofDataset) {
        Governance governance = estate.governance();
        String path = governance.layout().fileOf(dataset);
        TableFile surveyed = governance.files().get(dataset);
        ObservedDataset table = estate.observed().get(dataset);
        FileText text = surveyed == null
                ? new FileText(
                        TextFile.of(NewEntries.file(requireNonNull(table), governance.defaultsOf(dataset))),
                        path,
                        dataset,
                        governance)
                : FileText.read(path, dataset, governance);
        if (surveyed != null && !text.file().columns().equals(surveyed.columns())) {
            throw new CadastreException(
                    ErrorCode.PROPOSAL_STALE,
                    path + " was saved while the sources were read.",
                    "Nothing was written. Try again.");
        }
        byte[] before = surveyed == null ? null : text.bytes();

        Edits additions = GovernanceFormats.tableEdits();
        for (Ruling ruling : ofDataset) {
            Subject subject = ruling.item().subject();
            if (surveyed != null && subject.entry() == null) {
                additions.addAfter(
                        -1,
                        NewEntries.entry(
                                requireNonNull(subject.column()),
                                TableMatch.usesIds(surveyed.settings(), requireNonNull(table))));
            }
        }
        text.apply(additions);

        Map<ColumnPath, ColumnEntry> entries = new HashMap<>();
        Subject.of(text.file(), table, Identity.ID).forEach(subject -> entries.put(subject.path(), subject.entry()));
        text.apply(withoutImportedTexts(dataset, entries));
        Edits edits = GovernanceFormats.tableEdits();
        for (Ruling ruling : ofDataset) {
            ColumnEntry entry =
                    requireNonNull(entries.get(ruling.item().subject().path()));
            EntryEdit.make(ruling, entry, edits.item(entry.index()));
        }
        text.apply(edits);
        if (!Arrays.equals(before, text.bytes())) {
            files.add(new ChangedFile(path, before, text.bytes()));
        }
    }

    /** A new entry takes over the source's comment, which would close an open description that nobody has decided on. */
    private Edits withoutImportedTexts(DatasetName dataset, Map<ColumnPath, ColumnEntry> entries) {
        Edits edits = GovernanceFormats.tableEdits();
        for (Item item : queue.openIn(dataset).toList()) {
            ColumnEntry entry = entries.get(item.subject().path());
            boolean imported = item.subject().entry() == null && entry != null && entry.description() != null;
            if (imported && item.proposes(Decision.Part.DESCRIPTION)) {
                Edits.Keys keys = edits.item(requireNonNull(entry).index());
                keys.set("description", "");
                keys.remove("provenance");
            }
        }
        return edits;
    }

    private void requireSettled(Subject subject) {
        TableFile file = estate.governance().files().get(subject.dataset());
        ObservedDataset table = estate.observed().get(subject.dataset());
        boolean inTheWay = subject.unsettled()
                || (file != null
                        && subject.entry() == null
                        && file.columns().stream()
                                .anyMatch(entry -> entry.answersTo(subject.path()) && !entry.dropped()))
                || (file != null
                        && table != null
                        && !TableMatch.of(file, table, Identity.ID).reassigned().isEmpty());
        if (inTheWay) {
            throw new CadastreException(
                    ErrorCode.PROPOSAL_STALE,
                    "The file's entry for " + subject + " does not match the table.",
                    "Settle that first: " + Commands.on("check", subject.dataset()) + " says how.");
        }
    }
}
