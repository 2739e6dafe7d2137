package dev.cadastre.core.quality;

import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.Schema;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Takes one dataset's rules to their verdicts: by metadata where that is enough, and the rest together. */
final class Trial {
    private final Rows rows;
    private final ExpectedGroups expected;
    private final Predicate<ColumnPath> showable;
    private final Map<QualityRule, Verdict> verdicts = new HashMap<>();

    Trial(Rows rows, ExpectedGroups expected, Predicate<ColumnPath> showable) {
        this.rows = rows;
        this.expected = expected;
        this.showable = showable;
    }

    Map<QualityRule, Verdict> run(List<QualityRule> rules, Schema schema, ZoneId zone, Instant now) {
        if (rules.stream()
                .anyMatch(rule -> rule.kind() == QualityRule.Kind.UNIQUE || rule.kind() == QualityRule.Kind.SQL)) {
            rows.expectQuery();
        }
        List<Measure> measures = new ArrayList<>();
        for (QualityRule rule : rules) {
            try {

                if (rule.kind() == QualityRule.Kind.SQL) {
                    verdicts.put(rule, OwnQuery.run(rule, rows));
                } else {
                    measures.add(Measure.of(rule, schema, rows.syntax(), zone, now));
                }
            } catch (CannotRun failure) {
                verdicts.put(rule, Verdict.unknown(failure));
            }
        }
        List<FileFacts> files = measures.isEmpty()
                ? null
                : rows.facts(measures.stream().flatMap(Measure::columns).collect(Collectors.toSet()));
        List<Measure> open = new ArrayList<>();
        for (Measure measure : measures) {
            Map<Group, Tally> tallies = files == null ? null : FromFacts.tally(measure, files);
            if (tallies == null) {
                open.add(files == null ? measure : measure.within(Span.of(measure, files)));
            } else {
                judge(measure, tallies);
            }
        }
        Pass.plan(open).forEach(this::run);
        return verdicts;
    }

    /** When a query fails, each rule is tried alone and without metadata's help, so that only one at fault is lost. */
    private void run(Pass pass) {
        try {
            List<Map<Group, Tally>> tallies = pass.run(rows);
            for (int index = 0; index < tallies.size(); index++) {
                judge(pass.measures().get(index), tallies.get(index));
            }
        } catch (CannotRun failure) {
            for (Measure measure : pass.measures()) {
                if ((pass.measures().size() == 1 && measure.span() == null) || failure.isLate()) {
                    verdicts.put(measure.rule(), Verdict.unknown(failure));
                } else {
                    run(new Pass(measure.group(), List.of(measure.within(null))));
                }
            }
        }
    }

    private void judge(Measure measure, Map<Group, Tally> tallies) {
        try {
            ExpectedGroups.Found groups = expected.of(measure, tallies);
            boolean named = groups.showable()
                    && measure.group() != null
                    && showable.test(measure.group().path());
            verdicts.put(measure.rule(), Verdict.of(measure, groups.tallies(), named));
        } catch (CannotRun failure) {
            verdicts.put(measure.rule(), Verdict.unknown(failure));
        }
    }
}
