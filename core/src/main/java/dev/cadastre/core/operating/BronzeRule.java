package dev.cadastre.core.operating;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Tier;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;

/** A column must be classified before its values leave bronze. */
final class BronzeRule {
    private BronzeRule() {}

    static List<Finding> check(Scene scene) {
        List<Finding> findings = new ArrayList<>();
        for (DatasetName output : scene.lineage().datasets()) {
            Tier tier = scene.settingsOf(output).tier();
            if (tier == Tier.BRONZE
                    || !scene.estate().isInScope(output)
                    || scene.isInDoubt(output)
                    || scene.lineage().into(output).isEmpty()) {
                continue;
            }
            scene.propagation().get().unreviewedInto(output).forEach((input, columns) -> {
                if (isBronze(input, scene)) {
                    findings.add(Finding.of(
                                    Code.UNCLASSIFIED_LEAVES_BRONZE,
                                    output,
                                    scene.placeOf(output),
                                    "It is " + Words.spelling(tier)
                                            + ", and takes values that nobody has classified from the bronze table "
                                            + input + ": " + Words.list(columns, 5) + ".",
                                    "Classify those columns in "
                                            + scene.placeOf(input).file() + ", or leave them out.")
                            .causedBy(input.toString()));
                }
            });
        }
        return findings;
    }

    /** What is known only from lineage has no tier. */
    private static boolean isBronze(DatasetName dataset, Scene scene) {
        return (scene.flows().tables().containsKey(dataset) || scene.files().containsKey(dataset))
                && scene.settingsOf(dataset).tier() == Tier.BRONZE
                && !scene.isInDoubt(dataset);
    }
}
