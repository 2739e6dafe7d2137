package dev.cadastre.core.draft;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.detect.Detector;
import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.detection.StoredProfiles;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Sampler;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.ReadFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** What the detectors say of the columns of some tables. Each table is sampled once, when it is first asked about. */
public final class Profiles {
    private static final int MOST_SAMPLES = 5;
    private static final int LONGEST_SAMPLE = 80;

    private final Project project;
    private final Sampler sampler;
    private final Detector detector;
    private final StoredProfiles stored;
    private final Options options;
    private final Map<DatasetName, List<ColumnProfile>> profiles = new HashMap<>();
    private final Map<ColumnRef, List<String>> samples = new HashMap<>();
    private final Map<DatasetName, Finding> unread = new LinkedHashMap<>();

    /**
     * How to profile.
     *
     * @param keepSamples whether a few values of each column are held in memory, for a prompt
     * @param keep is given each table's new profiles
     */
    public record Options(boolean keepSamples, Instant now, BiConsumer<DatasetName, List<ColumnProfile>> keep) {}

    public Profiles(Project project, Sampler sampler, Detector detector, StoredProfiles stored, Options options) {
        this.project = project;
        this.sampler = sampler;
        this.detector = detector;
        this.stored = stored;
        this.options = options;
    }

    /** False when its rows cannot be read, which {@link #unread} then tells. */
    public boolean refresh(ObservedDataset table) {
        if (!profiles.containsKey(table.name()) && !unread.containsKey(table.name())) {
            Sample sample;
            try {
                sample = sampler.sample(
                        table, project.detect().sampleRows(), project.detect().seed());
            } catch (CadastreException failure) {
                unread.put(
                        table.name(),
                        Estate.unreadable(
                                ReadFailure.ofDataset(table.name(), failure.problem(), failure.remedy()), project));
                return false;
            }
            take(table, sample);
        }
        return profiles.containsKey(table.name());
    }

    public List<Finding> unread() {
        return List.copyOf(unread.values());
    }

    private void take(ObservedDataset table, Sample sample) {
        List<ColumnProfile> all = new ArrayList<>(detector.profile(table, sample, options.now()));
        options.keep().accept(table.name(), List.copyOf(all));
        confident(table).stream()
                .filter(profile -> !profile.detector().equals(ColumnProfile.OWN))
                .forEach(all::add);
        profiles.put(table.name(), all);
        if (options.keepSamples()) {
            sample.columns()
                    .forEach((path, values) -> samples.put(
                            new ColumnRef(table.name(), path),
                            values.texts().stream()
                                    .map(text -> Evidence.cut(text, LONGEST_SAMPLE))
                                    .distinct()
                                    .limit(MOST_SAMPLES)
                                    .toList()));
        }
    }

    /** What the store had, for each column of a table and the fields inside it. */
    Function<ColumnPath, List<ColumnProfile>> storedOf(ObservedDataset table) {
        List<ColumnProfile> all = confident(table);
        return path -> within(all, path);
    }

    /** For a table that was refreshed. */
    List<ColumnProfile> of(Subject subject) {
        return within(
                requireNonNull(profiles.get(subject.table().name())),
                subject.column().path());
    }

    List<String> samplesOf(Subject subject) {
        return samples.getOrDefault(subject.name(), List.of());
    }

    /** An import keeps every confidence that its platform gave. */
    private List<ColumnProfile> confident(ObservedDataset table) {
        return stored.of(table).stream()
                .map(profile -> profile.withoutBelow(project.detect().minConfidence()))
                .toList();
    }

    private static List<ColumnProfile> within(List<ColumnProfile> all, ColumnPath path) {
        return all.stream()
                .filter(profile ->
                        profile.column().equals(path) || profile.column().isInside(path))
                .toList();
    }
}
