package dev.cadastre.core.drift;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Upstream;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.ReadFailure;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the names under {@code upstream} into edges, and accounts for each name that gives none. */
record Edges(Project project, Governance governance, Layers layers, Outcome outcome) {
    List<Edge> into(TableFile file) {
        Map<DatasetName, Place> inputs = new LinkedHashMap<>();
        for (Upstream upstream : Upstream.of(file)) {
            resolve(upstream, file).forEach(name -> inputs.putIfAbsent(name, upstream.place()));
        }
        Layer table = layers.get(file.dataset());
        if (table == null) {
            accountForTable(file);
            return List.of();
        }
        inputs.remove(file.dataset());
        List<Edge> edges = new ArrayList<>();
        inputs.forEach((name, place) -> {
            edges.add(Edge.of(requireNonNull(layers.get(name)), table, file, place));
            outcome.compared(name);
            outcome.compared(table.name());
        });
        return edges;
    }

    private List<DatasetName> resolve(Upstream upstream, TableFile file) {
        List<DatasetName> found = layers.matching(upstream.pattern());
        List<ReadFailure> hiding = upstream.exact() == null
                ? layers.hiding(upstream.pattern())
                : layers.hiding(upstream.respelt(project).orElse(upstream.exact()));
        hiding.forEach(outcome::unreadable);
        if (upstream.exact() == null && upstream.pattern().isExact() && found.size() > 1) {
            // A table that has the name of its upstream does not mean itself.
            found = found.stream().filter(name -> !name.equals(file.dataset())).toList();
            if (found.size() > 1) {
                outcome.add(Finding.of(
                        Code.FILE_INVALID,
                        file.dataset(),
                        upstream.place(),
                        "The upstream " + upstream.pattern() + " fits several datasets.",
                        "Name one of: " + Words.list(found, 5) + "."));
                return List.of();
            }
        }
        if (found.isEmpty() && hiding.isEmpty()) {
            accountForUpstream(upstream, file);
        }
        return found;
    }

    private void accountForUpstream(Upstream upstream, TableFile file) {
        DatasetName name = upstream.exact();
        String subject = upstream.pattern() + ", the upstream of " + file.dataset() + ",";
        if (project.sources().keySet().stream().noneMatch(upstream.pattern()::matchesSource)) {
            upstream.respelt(project)
                    .filter(layers.names()::contains)
                    .ifPresentOrElse(
                            meant -> missing(upstream, file, Optional.of(meant.toString())),
                            () -> outcome.skip(subject + " is in none of the project's sources"));
            return;
        }
        TableFile own = name == null ? null : governance.files().get(name);
        if (own != null && (own.planned() || own.dropped())) {
            outcome.skip(subject + " is " + (own.planned() ? "planned" : "dropped"));
            return;
        }
        Optional<String> similar = similar(upstream, file);
        // Whatever is misspelt falls outside a list of includes too.
        if (name != null && !project.takesIn(name) && (own != null || similar.isEmpty() || isExcluded(name))) {
            outcome.skip(subject + " is left out by its source's include or exclude");
        } else {
            missing(upstream, file, similar);
        }
    }

    private Optional<String> similar(Upstream upstream, TableFile file) {
        DatasetName name = upstream.exact();
        List<DatasetName> known = Stream.concat(governance.layout().tables().keySet().stream(), layers.names().stream())
                .filter(other -> upstream.pattern().matchesSource(other.source()))
                .filter(other -> !other.equals(name) && !other.equals(file.dataset()))
                .sorted()
                .toList();
        if (name != null && project.source(name.source()).kind() == SourceKind.SCHEMA_REGISTRY) {
            String topic = String.join(".", name.path()).replaceFirst("-value$", "");
            if (!topic.isEmpty() && !List.of(topic).equals(name.path())) {
                return Optional.of(DatasetName.of(name.source(), topic).toString());
            }
        }
        return Spelling.nearest(
                upstream.pattern().toString(),
                known.stream().map(DatasetName::toString).toList());
    }

    private void missing(Upstream upstream, TableFile file, Optional<String> similar) {
        outcome.add(Finding.of(
                Code.TABLE_MISSING,
                file.dataset(),
                upstream.place(),
                "The upstream " + upstream.pattern() + " does not exist, so nothing was compared with it.",
                similar.map(name -> "Did you mean " + name + "?").orElse("Correct the name, or remove it.")));
    }

    private void accountForTable(TableFile file) {
        List<ReadFailure> hiding = layers.hiding(file.dataset());
        if (!hiding.isEmpty()) {
            hiding.forEach(outcome::unreadable);
        } else if (file.planned() || file.dropped()) {
            outcome.skip(file.dataset() + " is " + (file.planned() ? "planned" : "dropped"));
        } else if (!project.takesIn(file.dataset())) {
            outcome.skip(file.dataset() + " is left out by its source's include or exclude");
        } else {
            outcome.add(Finding.of(
                    Code.TABLE_MISSING,
                    file.dataset(),
                    file.place(),
                    "The source has no table of this name, so nothing was compared with its upstream.",
                    "If it is yet to be made, add `planned: true`. Otherwise run `cadastre check` to learn more."));
        }
    }

    private boolean isExcluded(DatasetName name) {
        return project.source(name.source()).exclude().stream().anyMatch(pattern -> pattern.matches(name));
    }
}
