package dev.cadastre.core.monitor;

import dev.cadastre.core.name.DatasetName;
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
    String sentences() {
        String whose = owner == null ? "no owner" : "owner " + owner + (contact == null ? "" : ", " + contact);
        return "Furthest trouble upstream: " + dataset + " (" + whose + "). " + trouble
                + (others.isEmpty() ? "" : " Also in trouble upstream: " + Words.list(others, 3) + ".");
    }
}
