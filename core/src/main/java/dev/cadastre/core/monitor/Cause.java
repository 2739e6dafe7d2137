package dev.cadastre.core.monitor;

import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The furthest dataset upstream of a broken promise that is itself late, failed or drifted.
 *
 * @param trouble sentences that say what is wrong with it
 * @param others the further datasets upstream that are in trouble, nearest first
 */
public record Cause(
        DatasetName dataset,
        @Nullable String owner,
        @Nullable String contact,
        String trouble,
        List<DatasetName> others) {
    /** Null outside the project's sources, which the topmost _defaults.yaml does not speak for. */
    public static @Nullable String ownerOf(DatasetName dataset, Project project, Governance governance) {
        return project.sources().containsKey(dataset.source())
                ? governance.settingsOf(dataset).ownerName()
                : null;
    }

    static Cause of(
            DatasetName dataset, String trouble, List<DatasetName> others, Project project, Governance governance) {
        String owner = ownerOf(dataset, project, governance);
        return new Cause(
                dataset,
                owner,
                owner == null ? null : governance.teamsOrNone().contacts().get(owner),
                trouble,
                others);
    }

    String sentences() {
        String whose = owner == null ? "no owner" : "owner " + owner + (contact == null ? "" : ", " + contact);
        return "Furthest trouble upstream: " + dataset + " (" + whose + "). " + trouble
                + (others.isEmpty() ? "" : " Also in trouble upstream: " + Words.list(others, 3) + ".");
    }
}
