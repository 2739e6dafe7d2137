package dev.cadastre.core.alerts;

import dev.cadastre.core.health.Shown;
import dev.cadastre.core.name.DatasetName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What one run of the monitor or of the check saw.
 *
 * @param scope what the keys of its problems begin with, so that it ends no other's
 * @param kept the keys of the promises that hold
 * @param inDoubt whether an earlier problem that it did not see may still be there
 * @param hidden whether a failure may explain why nothing was said of a dataset
 * @param troubles what is wrong with each cause, by its name
 * @param shown the columns whose values stand in the evidence, by the name of the dataset that it is about
 */
public record Round(
        String scope,
        List<Problem> problems,
        Set<String> kept,
        Predicate<Problem> inDoubt,
        Predicate<DatasetName> hidden,
        Map<String, String> troubles,
        Map<String, List<Shown>> shown) {
    public static final String MONITOR = "monitor ";
    public static final String CHECK = "check ";
}
