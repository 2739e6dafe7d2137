package dev.cadastre.core.alerts;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The invalid files and the unreadable sources among some findings. */
record Obstacles(Project project, List<Finding> findings) {
    Map<String, List<Finding>> unreadBySource() {
        return findings.stream()
                .filter(finding -> finding.code() == Code.SOURCE_UNREADABLE)
                .collect(Collectors.groupingBy(this::sourceOf, TreeMap::new, Collectors.toList()));
    }

    private String sourceOf(Finding unreadable) {
        if (unreadable.dataset() != null) {
            return unreadable.dataset().source();
        }
        return project.sources().keySet().stream()
                .filter(source -> project.placeOf(source).equals(unreadable.place()))
                .max(Comparator.comparing(source -> unreadable.message().contains(" " + source)))
                .orElse(unreadable.place().file());
    }

    /** Whether one may explain why nothing was said of a dataset. */
    Predicate<DatasetName> hide(Set<DatasetName> seen) {
        Set<DatasetName> named = new HashSet<>();
        Set<String> sources = new HashSet<>();
        boolean sharedFileInvalid = false;
        for (Finding finding : findings) {
            boolean invalid = finding.code() == Code.FILE_INVALID;
            if (invalid || finding.code() == Code.SOURCE_UNREADABLE) {
                if (finding.dataset() != null) {
                    named.add(finding.dataset());
                } else if (invalid) {
                    sharedFileInvalid = true;
                } else {
                    sources.add(sourceOf(finding));
                }
            }
        }
        boolean all = sharedFileInvalid;
        return dataset ->
                all || named.contains(dataset) || (sources.contains(dataset.source()) && !seen.contains(dataset));
    }
}
