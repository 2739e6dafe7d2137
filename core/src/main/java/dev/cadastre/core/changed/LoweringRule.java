package dev.cadastre.core.changed;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls out each column that a change makes less protected. */
final class LoweringRule {
    private LoweringRule() {}

    static List<Finding> check(List<TableFile> earlierFiles, List<TableFile> files) {
        Set<DatasetName> living = files.stream()
                .filter(file -> !file.dropped())
                .map(TableFile::dataset)
                .collect(Collectors.toSet());
        RetiredFiles retired = new RetiredFiles(earlierFiles.stream()
                .filter(earlier -> !living.contains(earlier.dataset()))
                .toList());
        Map<DatasetName, TableFile> byName = new HashMap<>();
        Map<String, TableFile> byTableId = new HashMap<>();
        for (TableFile earlier : earlierFiles) {
            if (!earlier.columns().isEmpty()) {
                byName.put(earlier.dataset(), earlier);
                byTableId.put(tableId(earlier), earlier);
            }
        }
        byTableId.remove("");
        List<Finding> findings = new ArrayList<>();
        for (TableFile file : files) {
            TableFile known = byName.getOrDefault(file.dataset(), byTableId.get(tableId(file)));
            TableFile earlier = known != null ? known : retired.mostAlike(file);
            if (earlier != null) {
                file.columns().forEach(entry -> compare(earlier, file, entry, findings));
            }
        }
        return findings;
    }

    private static void compare(TableFile earlier, TableFile file, ColumnEntry entry, List<Finding> findings) {
        Classification now = entry.classification();
        Classification was = now == null ? null : levelBefore(earlier, file, entry);
        if (now == null || was == null || !was.isStricterThan(now)) {
            return;
        }
        String reason = entry.lowered() == null ? null : entry.lowered().because();
        findings.add(Finding.of(
                        Code.CLASSIFICATION_LOWERED,
                        file.dataset(),
                        file.atLine(entry.lines().classification()),
                        "This change lowers " + entry.name() + " from " + was + " to " + now
                                + (reason == null ? "." : ". The reason given: " + reason),
                        reason == null
                                ? "Have a reviewer agree, and add `lowered: {from: " + was + ", because: TEXT}`."
                                : "Have a reviewer agree with the reason.")
                .about(entry.name(), entry.id()));
    }

    /** An id says more than a name, unless the entries have been keyed to another table since. */
    private static @Nullable Classification levelBefore(TableFile earlier, TableFile file, ColumnEntry entry) {
        Predicate<ColumnEntry> sameId = old -> old.id() != null && old.id().equals(entry.id());
        Predicate<ColumnEntry> sameName = old -> old.answersTo(entry.name()) || entry.answersTo(old.name());
        boolean sameTable = tableId(earlier).equals(tableId(file));
        boolean byName = file.settings().identity() == Identity.NAME;
        for (Predicate<ColumnEntry> same :
                List.of(byName ? sameName : sameId.and(sameName), sameTable ? sameId : sameName, sameId.or(sameName))) {
            Optional<Classification> strictest = earlier.columns().stream()
                    .filter(same)
                    .flatMap(old -> Stream.ofNullable(old.classification()))
                    .max(Comparator.naturalOrder());
            if (earlier.columns().stream().anyMatch(same)) {
                return strictest.orElse(null);
            }
        }
        return null;
    }

    private static String tableId(TableFile file) {
        return file.tableId() == null ? "" : file.tableId().value();
    }
}
