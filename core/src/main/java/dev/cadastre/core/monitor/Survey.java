package dev.cadastre.core.monitor;

import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.known.KnownDataset;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.Disagreement;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.ReadFailures;
import dev.cadastre.core.source.ScanListener;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.core.support.Background;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The files, and what the sources' metadata says now. No manifest or data file is opened to count rows. */
final class Survey implements ScanListener {
    private final Connections connections;
    private final Project project;
    private final Layout layout;
    private final Background<Governance> governance;
    private final Progress progress;
    private final KnownDatasets scanned;
    private final Map<DatasetName, Recorded> recorded = new HashMap<>();
    private final Map<DatasetName, ScannedDataset> found = new ConcurrentHashMap<>();
    private final Map<String, List<Scope>> asked = new HashMap<>();
    private final ReadFailures failures = new ReadFailures();
    private final Map<DatasetName, Disagreement> disagreements = new ConcurrentHashMap<>();

    Survey(Connections connections, Inventory inventory, Progress progress) {
        this.connections = connections;
        this.project = connections.project();
        this.layout = Layout.of(project);
        this.governance = Background.start(() -> Governance.load(layout, name -> true));
        this.progress = progress;
        List<Recorded> datasets = inventory.datasets();
        this.scanned = KnownDatasets.scanned(inventory, datasets);
        datasets.stream()
                .filter(dataset -> dataset.state() != Recorded.State.GONE)
                .forEach(dataset -> recorded.put(dataset.name(), dataset));
    }

    void read(Selection selection) {
        read(source -> selection.reaches(source.name()) ? source.scope(selection.patternsFor(source.name())) : null);
    }

    /** Lineage needs their names, and where their tables lie. Says whether any was read. */
    boolean readUnscannedSources() {
        Set<String> known = recorded.keySet().stream().map(DatasetName::source).collect(Collectors.toSet());
        return read(source -> known.contains(source.name()) ? null : source.scope(List.of()));
    }

    /** Reads those that have not been asked for yet, and says whether it did. */
    boolean read(Collection<DatasetName> datasets) {
        return read(source -> {
            List<NamePattern> names = datasets.stream()
                    .filter(name -> name.source().equals(source.name()) && isInScope(name) && !wasAskedFor(name))
                    .map(NamePattern::of)
                    .toList();
            return names.isEmpty() ? null : source.scope(names.size() > Scope.MOST_NAMED ? List.of() : names);
        });
    }

    Project project() {
        return project;
    }

    Governance governance() {
        return governance.result();
    }

    Set<DatasetName> names() {
        return found.keySet();
    }

    @Nullable
    ObservedDataset table(DatasetName name) {
        ScannedDataset dataset = found.get(name);
        return dataset == null ? null : dataset.observed();
    }

    @Nullable
    ScannedDataset scanned(DatasetName name) {
        return found.get(name);
    }

    /** What the last scan had of this very table. */
    @Nullable
    Recorded recorded(ObservedDataset table) {
        Recorded before = recorded.get(table.name());
        return before != null && Objects.equals(before.tableId(), table.tableId()) ? before : null;
    }

    @Nullable
    Recorded lastScanOf(DatasetName name) {
        return recorded.get(name);
    }

    @Nullable
    Disagreement disagreement(DatasetName name) {
        return disagreements.get(name);
    }

    KnownDatasets known() {
        List<KnownDataset> all = new ArrayList<>(scanned.all());
        found.forEach((name, dataset) -> all.add(
                new KnownDataset(name, dataset.location(), dataset.observed().view(), null, dataset::observed)));
        return new KnownDatasets(all);
    }

    List<ReadFailure> failures() {
        return failures.all();
    }

    /** Those that kept a dataset from being read. */
    List<ReadFailure> hiding(DatasetName name) {
        return found.containsKey(name) ? List.of() : failures.hiding(name);
    }

    /** Whether it would lie in one of the sources, which does not leave it out. */
    boolean isInScope(DatasetName name) {
        return project.takesIn(name);
    }

    /** Lets a table that has not changed since the last scan come from the cache, unless its snapshots are needed. */
    @Override
    public @Nullable String knownVersion(ObservedDataset table) {
        Recorded before = recorded(table);
        return before != null
                        && before.facts().totals().lastDataChange() != null
                        && governance().settingsOf(table.name()).promises().retention() == null
                ? before.contentVersion()
                : null;
    }

    @Override
    public boolean wantsCensus() {
        return false;
    }

    @Override
    public void found(ScannedDataset dataset) {
        found.put(dataset.observed().name(), dataset);
    }

    @Override
    public void failed(ReadFailure failure) {
        failures.add(failure);
    }

    @Override
    public void disagree(Disagreement disagreement) {
        disagreements.putIfAbsent(disagreement.dataset(), disagreement);
    }

    private boolean wasAskedFor(DatasetName name) {
        return asked.getOrDefault(name.source(), List.of()).stream().anyMatch(scope -> scope.contains(name));
    }

    private boolean read(Function<SourceSettings, @Nullable Scope> scopes) {
        List<Background<Boolean>> reads = new ArrayList<>();
        for (SourceSettings source : project.sources().values()) {
            Scope scope = scopes.apply(source);
            List<Scope> before = asked.computeIfAbsent(source.name(), unused -> new ArrayList<>());
            if (scope != null
                    && before.stream().noneMatch(earlier -> earlier.selection().isEmpty())) {
                before.add(scope);
                reads.add(Background.start(() -> scan(source.name(), scope)));
            }
        }
        return reads.stream().map(Background::result).toList().contains(true);
    }

    private boolean scan(String source, Scope scope) {
        return connections.scan(source, scope, layout.tablesIn(source, scope), this, progress);
    }
}
