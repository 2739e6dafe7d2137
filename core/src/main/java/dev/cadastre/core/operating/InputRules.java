package dev.cadastre.core.operating;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Upstream;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;

/** A table's {@code upstream} must name what is read to write it, and nothing else. */
final class InputRules {
    private InputRules() {}

    static List<Finding> check(Scene scene, boolean withEvents, Skips skipped) {
        List<Finding> findings = new ArrayList<>();
        for (TableFile file : scene.living(
                        file -> !file.upstream().isEmpty() || (withEvents && mustDeclare(file, scene)))
                .toList()) {
            Inputs inputs = Inputs.of(file, scene.lineage(), scene.settings());
            for (DatasetName input : inputs.undeclared()) {
                Derivation reader = requireNonNull(inputs.seen().get(input));
                // A pipeline or a view is a declaration already, unless the file sets out to list the inputs.
                if (!inputs.declared().isEmpty() || reader.origin() == Origin.OBSERVED) {
                    findings.add(undeclared(file, input, reader));
                }
            }
            if (!scene.estate().observed().containsKey(file.dataset())) {
                continue;
            }
            if (withEvents) {
                inputs.neverSeen().forEach(upstream -> findings.add(unseen(file, upstream, inputs)));
            } else if (!inputs.neverSeen().isEmpty()) {
                skipped.forWantOfStore(Code.LINEAGE_UNDECLARED);
                skipped.forWantOfStore(Code.UPSTREAM_UNSEEN);
            }
        }
        return findings;
    }

    private static boolean mustDeclare(TableFile file, Scene scene) {
        return scene.settings()
                .upstreamRequired()
                .contains(Words.spelling(file.settings().tier()));
    }

    private static Finding undeclared(TableFile file, DatasetName input, Derivation reader) {
        return Finding.of(
                        Code.LINEAGE_UNDECLARED,
                        file.dataset(),
                        file.upstream().isEmpty()
                                ? file.place()
                                : file.upstream().get(0).place(),
                        "It is built from " + input + " (" + reader.producer()
                                + "), which `upstream` does not declare.",
                        "Add it to `upstream` if it belongs there. If not, stop reading it.")
                .causedBy(input.toString());
    }

    private static Finding unseen(TableFile file, Upstream upstream, Inputs inputs) {
        List<String> others =
                inputs.undeclared().stream().map(DatasetName::toString).toList();
        return Finding.of(
                        Code.UPSTREAM_UNSEEN,
                        file.dataset(),
                        upstream.place(),
                        "`upstream` declares " + upstream.pattern()
                                + ", but no run, pipeline or view has been seen to build the table from it.",
                        Spelling.nearest(upstream.pattern().toString(), others)
                                        .map(name -> "Did you mean " + name + "? ")
                                        .orElse("")
                                + "Remove the name, or have the job send OpenLineage events. `cadastre events unmatched`"
                                + " lists the names that need an alias.")
                .causedBy(upstream.pattern().toString());
    }
}
