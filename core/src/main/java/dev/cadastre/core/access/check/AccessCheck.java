package dev.cadastre.core.access.check;

import dev.cadastre.core.access.AccessFile;
import dev.cadastre.core.access.AccessLines;
import dev.cadastre.core.access.Policy;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.support.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code validate} and {@code check} say of access.yaml and access-tests.yaml. */
public final class AccessCheck {
    private AccessCheck() {}

    /** Only what makes one of the two files invalid. */
    public static List<Finding> faults(Layout layout) {
        return Stream.concat(AccessFile.read(layout).faults().stream(), ExpectationFile.read(layout).faults().stream())
                .toList();
    }

    public static int countTests(Layout layout) {
        return ExpectationFile.read(layout).tests().size();
    }

    /** What the files show without a source. No test is run. */
    public static List<Finding> ofFiles(Layout layout) {
        return run(layout, null);
    }

    public static List<Finding> of(Estate estate, Identity matchBy) {
        return run(
                estate.governance().layout(), new Lazy<>(() -> new KnownTables(estate, estate.governance(), matchBy)));
    }

    /** Those of today's findings that the earlier files would not have given, over the same tables. */
    public static List<Finding> causedSince(
            Supplier<Layout> earlier, List<Finding> findings, Estate estate, Identity matchBy) {
        List<Finding> own = findings.stream()
                .filter(finding ->
                        finding.code() == Code.ACCESS_TEST_FAILED || finding.code() == Code.ACCESS_INEFFECTIVE)
                .toList();
        if (own.isEmpty()) {
            return own;
        }
        Layout layout = earlier.get();
        Set<List<String>> known = run(
                        layout,
                        new Lazy<>(() -> new KnownTables(
                                estate, Governance.load(layout, estate.selection()::contains), matchBy)))
                .stream()
                .map(Finding::identity)
                .collect(Collectors.toSet());
        return own.stream()
                .filter(finding -> !known.contains(finding.identity()))
                .toList();
    }

    private static List<Finding> run(Layout layout, @Nullable Supplier<KnownTables> tables) {
        AccessFile file = AccessFile.read(layout);
        ExpectationFile expected = ExpectationFile.read(layout);
        List<Finding> findings = new ArrayList<>(file.faults());
        findings.addAll(expected.faults());
        String tests = layout.accessTests();
        if (tests != null && expected.tests().isEmpty() && expected.faults().isEmpty()) {
            findings.add(Finding.of(
                    Code.ACCESS_INEFFECTIVE,
                    null,
                    new Place(tests, 1),
                    "The file holds no test.",
                    "List them under tests, or remove the file."));
        }
        Policy policy = file.policy();
        if (policy == null) {
            if (tables != null && layout.access() == null && !expected.tests().isEmpty()) {
                findings.add(Finding.of(
                        Code.ACCESS_TEST_FAILED,
                        null,
                        new Place(expected.tests().get(0).file(), 1),
                        "There is no access.yaml to test.",
                        "Write one, or remove this file."));
            }
            return findings;
        }
        IneffectiveRule ineffective = new IneffectiveRule(policy, new AccessLines(layout, policy), findings);
        ineffective.checkFile();
        if (tables != null) {
            ineffective.checkAgainst(tables.get());
            expected.tests().forEach(test -> new ExpectationRule(test, policy, findings).check(tables.get()));
        }
        return findings.stream().distinct().toList();
    }
}
