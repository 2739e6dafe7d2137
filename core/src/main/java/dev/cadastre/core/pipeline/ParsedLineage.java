package dev.cadastre.core.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.contract.Contracts;
import dev.cadastre.core.contract.Entity;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.known.KnownDataset;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.FixedLineage;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.source.ViewText;
import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.SqlStatement;
import dev.cadastre.core.sql.StatementLineage;
import dev.cadastre.core.support.Lazy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lineage that contracts and the SQL of pipelines, dbt models and views give, before any of it has run. */
public final class ParsedLineage implements Lineage {
    private static final String VIEW = "view";

    private final TableNames names;
    private final ExpectedSchemas schemas;
    private final Tracer tracer;
    private final Lineage edges;

    /** A pipeline with its names resolved. */
    private record Step(Pipeline pipeline, DatasetName target, List<DatasetName> inputs) {
        boolean creates() {
            return pipeline.statement().kind().creates();
        }
    }

    /** {@code withFile} may name more datasets than {@code files} holds, so that a partial look resolves names as a whole one does. */
    public ParsedLineage(
            Project project,
            Pipelines pipelines,
            Contracts contracts,
            Set<DatasetName> withFile,
            Map<DatasetName, TableFile> files,
            KnownDatasets known) {
        Set<DatasetName> all = new HashSet<>(known.names());
        all.addAll(withFile);
        all.addAll(contracts.targets().keySet());
        pipelines.models().values().forEach(model -> all.add(model.dataset()));
        TableNames standing = new TableNames(project, all);
        Map<Pipeline, DatasetName> targets = new LinkedHashMap<>();
        pipelines
                .all()
                .forEach(pipeline -> targets.put(
                        pipeline,
                        standing.resolve(requireNonNull(pipeline.statement().target()))));
        this.names = all.addAll(targets.values()) ? new TableNames(project, all) : standing;
        this.schemas = new ExpectedSchemas(files, known);
        this.tracer = new Tracer(names, schemas);

        List<Derivation> derivations = new ArrayList<>();
        Map<String, Landings> bySource = new HashMap<>();
        for (Entity entity : contracts.targets().values()) {
            Landings landings =
                    bySource.computeIfAbsent(entity.source(), source -> new Landings(project, source, all, schemas));
            derivations.add(landings.derivation(entity, known.get(entity.target()) != null));
        }
        derivations.addAll(new ModelTracer(project, tracer, schemas)
                .derivations(pipelines.models().values()));
        // A view that dbt builds is its model, whose SQL is the newer.
        Set<DatasetName> modelled = pipelines.models().values().stream()
                .filter(model -> model.sql() != null)
                .map(Model::dataset)
                .collect(Collectors.toSet());
        List<Step> steps = new ArrayList<>();
        targets.forEach((pipeline, target) ->
                steps.add(new Step(pipeline, target, tracer.inputs(pipeline.statement(), writing(target)))));
        inputsFirst(steps).forEach(step -> derivations.add(derivation(step)));
        derivations.addAll(known.all().parallelStream()
                .filter(dataset -> dataset.view() != null && !modelled.contains(dataset.name()))
                .map(this::derivation)
                .toList());
        this.edges = new FixedLineage(derivations);
    }

    /** The lineage of any statement. Names that do not say their source are looked up in the given one first. */
    public StatementLineage of(SqlStatement statement, String home) {
        List<String> written = statement.target();
        DatasetName target = written == null ? null : names.resolve(written, home);
        return tracer.trace(statement, new Tracer.Context(target, home, List.of()));
    }

    @Override
    public List<Derivation> into(DatasetName output) {
        return edges.into(output);
    }

    @Override
    public List<Derivation> outOf(DatasetName input) {
        return edges.outOf(input);
    }

    @Override
    public Set<DatasetName> datasets() {
        return edges.datasets();
    }

    /** The columns as they will be once the pipelines have run. It answers for datasets without edges too. */
    @Override
    public @Nullable Schema schemaOf(DatasetName dataset) {
        return schemas.of(dataset);
    }

    private Derivation derivation(Step step) {
        SqlStatement statement = step.pipeline().statement();
        StatementLineage lineage = tracer.trace(statement, writing(step.target()));
        schemas.write(step.target(), statement, lineage.columns());
        Place place = step.pipeline().place();
        return new Derivation(
                step.target(), lineage.inputs(), Origin.PARSED, place.file(), place, null, lineage::columns);
    }

    private Derivation derivation(KnownDataset view) {
        ViewText text = requireNonNull(view.view());
        SqlStatement statement =
                SqlStatement.parse(text.sql(), requireNonNullElse(Dialects.named(text.dialect()), Dialect.TRINO));
        Tracer.Context context = new Tracer.Context(null, view.name().source(), text.defaultNamespace());
        return new Derivation(
                view.name(),
                tracer.inputs(statement, context),
                Origin.PARSED,
                VIEW,
                null,
                view.seenAt(),
                new Lazy<>(
                        () -> ViewColumns.named(tracer.trace(statement, context).columns(), view.schema())));
    }

    private static Tracer.Context writing(DatasetName target) {
        return new Tracer.Context(target, target.source(), List.of());
    }

    /** Each after those that write its inputs, and after the one that creates its own table. A cycle is cut anywhere. */
    private static List<Step> inputsFirst(List<Step> steps) {
        Map<DatasetName, List<Step>> writers = steps.stream().collect(Collectors.groupingBy(Step::target));
        Set<Step> entered = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Step> placed = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Step> ordered = new ArrayList<>();
        Deque<Step> pending = new ArrayDeque<>(steps);
        while (!pending.isEmpty()) {
            Step step = pending.peek();
            if (entered.add(step)) {
                Stream.concat(
                                step.inputs().stream()
                                        .filter(input -> !input.equals(step.target()))
                                        .flatMap(input -> writers.getOrDefault(input, List.of()).stream()),
                                writers.getOrDefault(step.target(), List.of()).stream()
                                        .filter(Step::creates))
                        .filter(writer -> !entered.contains(writer))
                        .forEach(pending::push);
            } else if (placed.add(pending.pop())) {
                ordered.add(step);
            }
        }
        return ordered;
    }
}
