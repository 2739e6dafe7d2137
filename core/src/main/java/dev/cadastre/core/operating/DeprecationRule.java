package dev.cadastre.core.operating;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Deprecation;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Layers;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.name.DatasetName;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A deprecated dataset that is still read. Each reader is a finding, so that a baseline lets no new one in. */
final class DeprecationRule {
    private DeprecationRule() {}

    static List<Finding> check(Scene scene, @Nullable StoredFacts store, Skips skipped) {
        List<Finding> findings = new ArrayList<>();
        for (TableFile file : scene.files().values()) {
            Deprecation deprecation = file.deprecated();
            if (deprecation == null) {
                continue;
            }
            boolean selected = scene.estate().isInScope(file.dataset());
            Instant from = countsFrom(deprecation, scene, store);
            SortedMap<String, String> readers = new TreeMap<>();
            for (Derivation edge :
                    Layers.of(scene.lineage(), scene.declared().get()).outOf(file.dataset())) {
                if (isRead(edge, file.dataset(), from)
                        && (selected || scene.estate().isInScope(edge.output()))) {
                    readers.putIfAbsent(edge.output().toString(), evidence(edge, scene));
                }
            }
            if (selected && store != null) {
                store.readOnlyJobs(file.dataset()).forEach((job, time) -> {
                    if (!time.isBefore(from)) {
                        readers.putIfAbsent(job, "a job, last on " + day(time));
                    }
                });
            }
            if (selected && !scene.isWhole()) {
                skipped.because(Code.DEPRECATED_IN_USE, "views outside the selection were not read");
            } else if (selected && store == null) {
                skipped.forWantOfStore(Code.DEPRECATED_IN_USE);
            }
            readers.forEach((reader, evidence) -> findings.add(inUse(file.dataset(), deprecation, reader, evidence)));
        }
        return findings;
    }

    /** The earliest time at which a job's read is still held against it. */
    private static Instant countsFrom(Deprecation deprecation, Scene scene, @Nullable StoredFacts store) {
        Instant since = deprecation.since().atStartOfDay(ZoneOffset.UTC).toInstant();
        Instant forgotten =
                store == null ? since : store.now().minus(scene.settings().forgetReadersAfter());
        return forgotten.isAfter(since) ? forgotten : since;
    }

    private static boolean isRead(Derivation edge, DatasetName deprecated, Instant from) {
        return !edge.output().equals(deprecated)
                && (edge.origin() != Origin.OBSERVED
                        || !requireNonNullElse(edge.lastSeen(), from).isBefore(from));
    }

    private static String evidence(Derivation edge, Scene scene) {
        String owner = scene.settingsOf(edge.output()).ownerName();
        return (edge.origin() == Origin.DECLARED ? "declared in " : "")
                + edge.producer()
                + (edge.origin() == Origin.OBSERVED && edge.lastSeen() != null
                        ? ", last on " + day(edge.lastSeen())
                        : "")
                + (owner == null ? "" : "; owned by " + owner);
    }

    private static Finding inUse(DatasetName dataset, Deprecation deprecation, String reader, String evidence) {
        String replacement = deprecation.replacedBy();
        return Finding.of(
                        Code.DEPRECATED_IN_USE,
                        dataset,
                        deprecation.place(),
                        "It is deprecated as of " + deprecation.since()
                                + (replacement == null ? "" : " and replaced by " + replacement)
                                + ", but " + reader + " still reads it (" + evidence + ").",
                        replacement == null
                                ? "Stop that reader, or name what to read instead under `replaced_by`."
                                : "Move that reader to " + replacement + ".")
                .causedBy(reader);
    }

    private static LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }
}
