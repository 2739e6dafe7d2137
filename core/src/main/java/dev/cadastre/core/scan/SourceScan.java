package dev.cadastre.core.scan;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.Disagreement;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ReadFailures;
import dev.cadastre.core.source.ScanListener;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One source's part of a scan: tells which recorded dataset each one found is, and what has gone. */
final class SourceScan implements ScanListener {
    final List<ReadFailure> failures = new ArrayList<>();
    final List<Disagreement> disagreements = new ArrayList<>();
    final List<Recorded> kept = new ArrayList<>();

    private final List<Recorded> known;
    private final Recorder recorder;
    private final ValuePolicy policy;
    private final Map<DatasetName, Recorded> byName = new HashMap<>();
    private final Map<String, List<Recorded>> byTableId = new HashMap<>();
    private final Set<Long> claimed = new HashSet<>();
    private final Set<DatasetName> seen = new HashSet<>();
    private final List<Recorder.Prepared> undecided = new ArrayList<>();
    private @Nullable CadastreException storeFailure;

    SourceScan(List<Recorded> known, Recorder recorder, ValuePolicy policy) {
        this.known = known;
        this.recorder = recorder;
        this.policy = policy;
        for (Recorded dataset : known) {
            byName.merge(dataset.name(), dataset, (one, other) -> one.state() == Recorded.State.GONE ? other : one);
            if (dataset.tableId() != null) {
                byTableId
                        .computeIfAbsent(dataset.tableId(), id -> new ArrayList<>())
                        .add(dataset);
            }
        }
    }

    @Override
    public @Nullable String knownVersion(ObservedDataset dataset) {
        Recorded before = unchangedIdentity(dataset);
        return before != null
                        && policy.keepable(dataset, before.facts().partitioning())
                                .equals(before.keptColumns())
                ? before.contentVersion()
                : null;
    }

    @Override
    public void found(ScannedDataset dataset) {
        take(Recorder.Prepared.of(dataset, policy));
    }

    @Override
    public synchronized void failed(ReadFailure failure) {
        failures.add(failure);
    }

    @Override
    public synchronized void disagree(Disagreement disagreement) {
        disagreements.add(disagreement);
    }

    /** Settles renames, and marks what is gone or unread, in one batch. */
    synchronized void finish(Scope scope) {
        if (storeFailure != null) {
            throw storeFailure;
        }
        undecided.sort(Comparator.comparing(found -> found.table().name()));
        settleUndecided();
        ReadFailures unread = ReadFailures.of(failures);
        // A table that could not be read under a new name may be one that seems to have gone.
        boolean unreadStranger = failures.stream()
                .anyMatch(failure ->
                        failure.single() && !byName.containsKey(new DatasetName(failure.source(), failure.path())));
        for (Recorded dataset : known) {
            DatasetName name = dataset.name();
            if (claimed.contains(dataset.id()) || dataset.state() == Recorded.State.GONE || !scope.contains(name)) {
                continue;
            }
            if (!seen.contains(name) && (unread.hides(name) || (unreadStranger && dataset.tableId() != null))) {
                kept.add(dataset);
                recorder.markUnreadable(dataset);
            } else {
                recorder.markGone(dataset);
            }
        }
        recorder.flush();
    }

    private synchronized void take(Recorder.Prepared found) {
        if (storeFailure != null) {
            throw storeFailure;
        }
        ObservedDataset table = found.table();
        seen.add(table.name());
        Recorded before = unchangedIdentity(table);
        if (before == null && (byName.containsKey(table.name()) || byTableId.containsKey(table.tableId()))) {
            undecided.add(found);
            return;
        }
        try {
            if (before != null) {
                claimed.add(before.id());
            }
            recorder.record(found, before, null);
            recorder.flushIfFull();
        } catch (CadastreException failure) {
            storeFailure = failure;
            throw failure;
        }
    }

    /**
     * A table's id outranks its name, so that two tables that swap names each keep their history. But one that takes
     * the place of a dropped table, as a staging table does, carries on that name's history.
     */
    private void settleUndecided() {
        Set<String> liveIds = undecided.stream()
                .flatMap(found -> Stream.ofNullable(found.table().tableId()))
                .collect(Collectors.toSet());
        List<Recorder.Prepared> byNameAlone = new ArrayList<>();
        for (Recorder.Prepared found : undecided) {
            Recorded holder = byName.get(found.table().name());
            Recorded replaced = holder == null || holder.state() == Recorded.State.GONE ? null : holder;
            Recorded same = replaced != null && !liveIds.contains(replaced.tableId())
                    ? null
                    : claim(byTableId.getOrDefault(found.table().tableId(), List.of()));
            if (same == null) {
                byNameAlone.add(found);
            } else {
                recorder.record(found, same, replaced);
            }
        }
        for (Recorder.Prepared found : byNameAlone) {
            Recorded holder = byName.get(found.table().name());
            Recorded before = claim(Stream.ofNullable(holder).toList());
            recorder.record(found, before, before == null ? holder : null);
        }
    }

    private @Nullable Recorded claim(List<Recorded> candidates) {
        for (Recorded candidate : candidates) {
            if (claimed.add(candidate.id())) {
                return candidate;
            }
        }
        return null;
    }

    private @Nullable Recorded unchangedIdentity(ObservedDataset table) {
        Recorded named = byName.get(table.name());
        return named != null && Objects.equals(named.tableId(), table.tableId()) ? named : null;
    }
}
