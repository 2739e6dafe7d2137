package dev.cadastre.core.describe;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.source.ReadFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Describes one dataset against files that are already read, so that no request walks governance/. */
public record Lookup(Governance governance, KnownDatasets known, Connections connections, Supplier<Inventory> store) {
    /** Asks the source, as {@link Description#of} does, and the store only when the source cannot answer. */
    public Description describe(String typed, Instant now) {
        Selection selection = Selection.parse(List.of(governance.contracts().landedName(typed)));
        NamePattern pattern = selection.exactPattern();
        List<DatasetName> possible = possibleNames(pattern);
        List<DatasetName> heardOf = possible.stream().filter(this::isHeardOf).toList();
        List<Description> found = new ArrayList<>();
        List<Finding> obstacles = new ArrayList<>();
        for (DatasetName name : heardOf.isEmpty() ? possible : heardOf) {
            Description description = describe(name, now);
            obstacles.addAll(description.findings());
            if (description.table() != null || isDeclared(name)) {
                found.add(description);
            }
        }
        if (found.isEmpty() && !obstacles.isEmpty()) {
            throw new CadastreException(
                    ErrorCode.SOURCE_UNREADABLE,
                    obstacles.get(0).message(),
                    obstacles.get(0).remedy());
        }
        selection.requireEachToFit(found.stream().map(Description::dataset).toList(), known.names(), true);
        return found.get(0);
    }

    private boolean isHeardOf(DatasetName name) {
        return known.get(name) != null || isDeclared(name);
    }

    private boolean isDeclared(DatasetName name) {
        return governance.layout().tables().containsKey(name)
                || governance.contracts().targets().containsKey(name);
    }

    /** The name in each source that could hold it. */
    private List<DatasetName> possibleNames(NamePattern pattern) {
        List<DatasetName> names = new ArrayList<>();
        connections.project().sources().forEach((source, settings) -> {
            DatasetName name = inSource(pattern, source);
            if (name.source().equals(source) && settings.scope(List.of()).contains(name)) {
                names.add(name);
            }
        });
        return names;
    }

    private static DatasetName inSource(NamePattern pattern, String source) {
        try {
            return DatasetName.parse(pattern.toString());
        } catch (IllegalArgumentException namesNoSource) {
            return DatasetName.parse(NameSyntax.quote(source) + ":" + pattern);
        }
    }

    private Description describe(DatasetName name, Instant now) {
        List<ReadFailure> failures = new ArrayList<>();
        Sighting sighting = Sighting.live(() -> connections.source(name.source()), name, now, failures);
        List<Finding> findings = new ArrayList<>();
        governance.faults().stream()
                .filter(fault -> name.equals(fault.dataset()))
                .forEach(findings::add);
        failures.forEach(failure -> findings.add(Estate.unreadable(failure, connections.project())));
        return Description.of(
                name,
                governance,
                failures.isEmpty() ? sighting : sighting.orLastGood(known.recorded(name), store),
                failures.isEmpty(),
                findings);
    }
}
