package dev.cadastre.core.graph;

import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Inheritable;
import dev.cadastre.core.known.KnownDataset;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Layers;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.metrics.Metric;
import dev.cadastre.core.metrics.Metrics;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.operating.DeclaredLineage;
import dev.cadastre.core.pipeline.ParsedLineage;
import dev.cadastre.core.pipeline.Pipelines;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.support.Lazy;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's lineage as its files and known datasets give it. It never changes, and any thread may use it. */
public final class Atlas {
    private final Project project;
    private final Governance governance;
    private final KnownDatasets known;
    private final Pipelines pipelines;
    private final ParsedLineage parsed;
    private final DeclaredLineage declared;
    private final Metrics metrics;
    private final Supplier<Map<DatasetName, List<Metric>>> metricsBySource;
    private final Set<DatasetName> names = new HashSet<>();

    private Atlas(Project project, Governance governance, KnownDatasets known) {
        this.project = project;
        this.governance = governance;
        this.known = known;
        this.pipelines = Pipelines.read(project);
        this.parsed = new ParsedLineage(
                project,
                pipelines,
                governance.contracts(),
                governance.layout().tables().keySet(),
                governance.files(),
                known);
        names.addAll(known.names());
        names.addAll(governance.layout().tables().keySet());
        names.addAll(parsed.datasets());
        this.declared = DeclaredLineage.of(project, governance.files().values(), names);
        this.metrics = Metrics.read(governance.layout());
        this.metricsBySource = new Lazy<>(() -> metrics.bySource(names));
    }

    /** Reads pipelines/ and the metrics. The governance must hold every file. */
    public static Atlas of(Project project, Governance governance, KnownDatasets known) {
        return new Atlas(project, governance, known);
    }

    public Metrics metrics() {
        return metrics;
    }

    /** Of every dataset that was scanned, has a file, or stands in a pipeline. */
    public Set<DatasetName> names() {
        return names;
    }

    /** Every {@code file-invalid} in pipelines/ and the metrics. */
    public List<Finding> faults() {
        return Stream.concat(pipelines.faults().stream(), metrics.faults().stream())
                .toList();
    }

    /** Throws {@link CadastreException}, with DATASET_NOT_FOUND or USAGE, when the request fits nothing or several. */
    public Walk walk(Lineage observed, WalkRequest request) {
        return walk(observed, request, request.indirect() ? ColumnSteps.Reach.INDIRECT : ColumnSteps.Reach.DIRECT);
    }

    /** Everything downstream that could break, however loose the tie and however far. */
    public Impact impact(Lineage observed, String dataset, @Nullable String column) {
        WalkRequest everything = new WalkRequest(
                dataset, column, WalkRequest.Direction.DOWNSTREAM, WalkRequest.ANY_DEPTH, Integer.MAX_VALUE);
        return Impact.of(
                walk(observed, everything, ColumnSteps.Reach.POSSIBLE),
                governance.teamsOrNone(),
                metricsBySource.get());
    }

    public List<Metric> metricsOf(DatasetName dataset) {
        return metricsBySource.get().getOrDefault(dataset, List.of());
    }

    /** The one dataset that a name fits. Throws as {@link #walk} does. */
    public DatasetName find(String typed, Lineage observed) {
        return Start.dataset(governance.contracts().landedName(typed), names, everyEdge(observed));
    }

    /**
     * Both ways, as far as the outlook has it open. Throws as {@link #walk} does.
     *
     * @param troubled picks those of some datasets that are late or failing, which are shown before the others
     */
    public Neighbourhood explore(
            Lineage observed, Outlook outlook, Function<Collection<DatasetName>, Set<DatasetName>> troubled) {
        Layers lineage = everyEdge(observed);
        ColumnRef start = new ColumnRef(outlook.dataset(), column(outlook.column(), outlook.dataset(), lineage));
        return new Explorer(lineage, start, outlook, (name, depth) -> node(name, depth, observed), troubled).explore();
    }

    /** The columns that a walk can start at: the listed ones, or else those that lineage mentions. */
    public Set<ColumnPath> columnsOf(DatasetName dataset, Lineage observed) {
        Layers lineage = everyEdge(observed);
        Set<ColumnPath> columns = Start.listed(dataset, schemaOf(dataset), lineage);
        return columns.isEmpty() ? new LinkedHashSet<>(Start.mentioned(dataset, lineage)) : columns;
    }

    /** The lineage that values flow along, which leaves out the edges that are only declared. */
    public Lineage flows(Lineage observed) {
        return Layers.of(parsed, observed);
    }

    /** The datasets that one is made from directly, by any kind of edge. */
    public List<DatasetName> inputsOf(DatasetName dataset, Lineage observed) {
        return everyEdge(observed).into(dataset).stream()
                .flatMap(derivation -> derivation.inputs().stream())
                .filter(input -> !input.equals(dataset))
                .distinct()
                .sorted()
                .toList();
    }

    private Walk walk(Lineage observed, WalkRequest request, ColumnSteps.Reach reach) {
        Layers lineage = everyEdge(observed);
        DatasetName dataset = Start.dataset(governance.contracts().landedName(request.dataset()), names, lineage);
        ColumnPath column = column(request.column(), dataset, lineage);
        Steps steps = column == null
                ? Steps.overTables(lineage, request.direction())
                : new ColumnSteps(lineage, request.direction(), reach);
        ColumnRef start = new ColumnRef(dataset, column);
        Walker walker = new Walker(start, steps, request.direction(), request.depth(), request.limit());
        Map<DatasetName, DatasetNode> nodes = new LinkedHashMap<>();
        walker.reached.forEach(
                (place, depth) -> nodes.computeIfAbsent(place.dataset(), name -> node(name, depth, observed)));
        return new Walk(
                start,
                request.direction(),
                column != null,
                walker.reached,
                nodes,
                walker.edges,
                walker.truncated,
                steps.doubts());
    }

    private Layers everyEdge(Lineage observed) {
        return Layers.of(parsed, observed, declared.edges());
    }

    private @Nullable ColumnPath column(@Nullable String typed, DatasetName dataset, Lineage lineage) {
        return typed == null ? null : Start.column(typed, dataset, schemaOf(dataset), lineage);
    }

    private @Nullable Schema schemaOf(DatasetName dataset) {
        KnownDataset table = known.get(dataset);
        return table == null ? null : table.schema();
    }

    private DatasetNode node(DatasetName name, int depth, Lineage observed) {
        if (!project.sources().containsKey(name.source())) {
            return new DatasetNode(
                    name,
                    declared.consumers().contains(name) ? DatasetNode.Kind.CONSUMER : DatasetNode.Kind.EXTERNAL,
                    depth,
                    null,
                    null,
                    observed.droppedAt(name));
        }
        KnownDataset table = known.get(name);
        DatasetNode.Kind present =
                table != null && table.view() != null ? DatasetNode.Kind.VIEW : DatasetNode.Kind.TABLE;
        Inheritable settings = governance.settingsOf(name);
        return new DatasetNode(
                name,
                table == null ? DatasetNode.Kind.ABSENT : present,
                depth,
                settings.tier(),
                settings.ownerName(),
                observed.droppedAt(name));
    }
}
