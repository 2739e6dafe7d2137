package dev.cadastre.core.search;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.Deprecation;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Inheritable;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.metrics.Metric;
import dev.cadastre.core.metrics.Metrics;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.support.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cards of the datasets that scans have found, or before any scan of the files, and those of the metrics. */
final class EstateCards implements Cards {
    private static final int SCHEMAS_AT_ONCE = 200;

    private final Governance governance;
    private final Inventory store;
    private final Map<Long, Subject> subjects = new LinkedHashMap<>();
    private final Map<Long, MetricHit> metrics = new LinkedHashMap<>();

    EstateCards(Project project, Governance governance, KnownDatasets known, Inventory store) {
        this.governance = governance;
        this.store = store;
        Map<DatasetName, @Nullable Recorded> datasets = datasets(project, governance, known);
        Metrics defined = Metrics.read(governance.layout());
        Map<String, List<DatasetName>> sources = defined.sources(datasets.keySet());
        Map<DatasetName, List<String>> metricNames = new HashMap<>();
        for (Metric metric : defined.all()) {
            List<DatasetName> possible =
                    requireNonNull(sources.get(metric.source().value()));
            possible.forEach(source -> metricNames
                    .computeIfAbsent(source, unused -> new ArrayList<>())
                    .add(metric.name()));
            MetricHit hit = new MetricHit(metric, possible.size() == 1 ? possible.get(0) : null);
            metrics.put(new Digest().with(card(0, hit)).with(hit.dataset()).value(), hit);
        }
        Supplier<Map<List<String>, List<DatasetName>>> byPath =
                new Lazy<>(() -> datasets.keySet().stream().collect(Collectors.groupingBy(DatasetName::path)));
        datasets.forEach((name, recorded) -> {
            TableFile file = governance.declarationOf(name);
            Subject subject = new Subject(
                    name,
                    recorded,
                    file,
                    governance.settingsOf(name),
                    metricNames.getOrDefault(name, List.of()),
                    file == null || file.deprecated() == null ? null : retirement(file.deprecated(), byPath));
            subjects.put(subject.id(), subject);
        });
    }

    /** By the ids of their cards. */
    Map<Long, MetricHit> metrics() {
        return metrics;
    }

    @Override
    public long[] ids() {
        return Stream.concat(subjects.keySet().stream(), metrics.keySet().stream())
                .mapToLong(Long::longValue)
                .sorted()
                .toArray();
    }

    @Override
    public void forEach(LongPredicate wanted, Consumer<Card> action) {
        metrics.forEach((id, metric) -> {
            if (wanted.test(id)) {
                action.accept(card(id, metric));
            }
        });
        List<Map.Entry<Long, Subject>> all = subjects.entrySet().stream()
                .filter(subject -> wanted.test(subject.getKey()))
                .toList();
        for (int start = 0; start < all.size(); start += SCHEMAS_AT_ONCE) {
            List<Map.Entry<Long, Subject>> some = all.subList(start, Math.min(all.size(), start + SCHEMAS_AT_ONCE));
            Map<Long, Schema> schemas = new HashMap<>();
            store.latestSchemas(some.stream()
                            .flatMap(subject ->
                                    Stream.ofNullable(subject.getValue().recorded()))
                            .map(Recorded::id)
                            .toList())
                    .forEach(stored ->
                            schemas.put(stored.datasetId(), stored.content().schema()));
            for (Map.Entry<Long, Subject> subject : some) {
                Recorded recorded = subject.getValue().recorded();
                action.accept(subject.getValue()
                        .card(subject.getKey(), recorded == null ? null : schemas.get(recorded.id())));
            }
        }
    }

    private static Map<DatasetName, @Nullable Recorded> datasets(
            Project project, Governance governance, KnownDatasets known) {
        Map<DatasetName, @Nullable Recorded> datasets = new LinkedHashMap<>();
        if (known.namesEverRecorded().isEmpty()) {
            governance.files().keySet().forEach(name -> datasets.put(name, null));
        }
        for (DatasetName name : known.names()) {
            if (project.takesIn(name)) {
                datasets.put(name, known.recorded(name));
            }
        }
        return datasets;
    }

    /** A metric has its own owner, and its other facets from its table. */
    private Card card(long id, MetricHit hit) {
        Metric metric = hit.metric();
        DatasetName table = hit.dataset();
        Map<Facet, List<String>> facets = Subject.facets(
                table == null ? null : table.source(),
                metric.owner().value(),
                table == null ? Inheritable.NONE : governance.settingsOf(table));
        return new Card(id, metric.name(), null, facets, metric.definition(), List.of(), List.of(), null);
    }

    private static Hit.Retirement retirement(
            Deprecation deprecation, Supplier<Map<List<String>, List<DatasetName>>> byPath) {
        String typed = deprecation.replacedBy();
        List<DatasetName> possible = List.of();
        try {
            if (typed != null && NameSyntax.sourceSeparator(typed) < 0) {
                possible = byPath.get().getOrDefault(NameSyntax.split(typed), List.of());
            }
        } catch (IllegalArgumentException notOneName) {
            // It is shown as it was typed.
        }
        return new Hit.Retirement(
                deprecation.since(), possible.size() == 1 ? possible.get(0).toString() : typed);
    }
}
