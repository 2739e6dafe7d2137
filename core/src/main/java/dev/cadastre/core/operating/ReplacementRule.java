package dev.cadastre.core.operating;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Deprecation;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameIndex;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.support.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** People and agents are sent to what {@code replaced_by} names, so it must be there. */
final class ReplacementRule {
    private ReplacementRule() {}

    static List<Finding> check(Scene scene, Skips skipped) {
        Supplier<NameIndex> names = new Lazy<>(() -> new NameIndex(scene.names()));
        List<Finding> findings = new ArrayList<>();
        for (TableFile file : scene.living(file -> file.deprecated() != null).toList()) {
            Deprecation deprecation = file.deprecated();
            if (deprecation == null || deprecation.replacedBy() == null) {
                continue;
            }
            NamePattern replacement = NamePattern.parse(deprecation.replacedBy());
            if (!wouldBeSeen(replacement, scene.project())
                    || !names.get().matching(replacement).isEmpty()) {
                continue;
            }
            if (scene.isWhole() && scene.estate().isComplete()) {
                findings.add(missing(file.dataset(), deprecation, replacement));
            } else {
                skipped.because(Code.REPLACEMENT_MISSING, "only some of the tables were read");
            }
        }
        return findings;
    }

    /** False for a name in another system, and for one that its source leaves out. */
    private static boolean wouldBeSeen(NamePattern name, Project project) {
        return name.namesIn(project.sources().keySet()).stream().anyMatch(project::takesIn);
    }

    private static Finding missing(DatasetName dataset, Deprecation deprecation, NamePattern replacement) {
        return Finding.of(
                        Code.REPLACEMENT_MISSING,
                        dataset,
                        deprecation.place(),
                        "Its replacement, " + replacement + ", is in no source, file or pipeline.",
                        "Correct `replaced_by`. If that table is yet to be made, give it a file with `planned: true`.")
                .causedBy(replacement.toString());
    }
}
