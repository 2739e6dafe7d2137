package dev.cadastre.core.quality;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.governance.QualityRule;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.ObservedDataset;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The probe for every kind of source. Each source is opened when its first dataset is asked for. */
public final class RuleProbe implements RowProbe {
    private final Map<String, Rows.Opener> opened = new ConcurrentHashMap<>();
    private final Function<String, Rows.Opener> sources;
    private final Others others;

    /** A dataset that a rule takes its groups from. */
    public record Other(ObservedDataset dataset, Predicate<ColumnPath> showable) {}

    /** Looks such a dataset up, or throws a {@link CadastreException}. */
    @FunctionalInterface
    public interface Others {
        Other find(DatasetName name);
    }

    public RuleProbe(Function<String, Rows.Opener> sources, Others others) {
        this.sources = sources;
        this.others = others;
    }

    @Override
    public List<Reading> test(
            ObservedDataset dataset,
            List<QualityRule> rules,
            Predicate<ColumnPath> showable,
            ZoneId zone,
            Instant now) {
        if (rules.isEmpty()) {
            return List.of();
        }
        Function<QualityRule, Verdict> verdicts = verdicts(dataset, rules, showable, zone, now);
        List<String> labels = QualityRules.labels(rules);
        List<Reading> readings = new ArrayList<>();
        for (QualityRule rule : rules) {
            Verdict verdict = verdicts.apply(rule).minding(rule);
            readings.add(new Reading(
                    dataset.name(),
                    Reading.Aspect.QUALITY,
                    labels.get(readings.size()),
                    rule.columns().size() == 1 ? rule.columns().get(0) : null,
                    verdict.state(),
                    verdict.evidence(),
                    verdict.observed() == null ? null : verdict.observed().doubleValue(),
                    rule.place(),
                    now,
                    null,
                    rule.severity()));
        }
        return readings;
    }

    @Override
    public Extremes extremes(ObservedDataset dataset, ColumnPath column, ZoneId zone) {
        try (Rows rows = open(dataset)) {
            QuerySyntax syntax = rows.syntax();
            Target target = Target.moment(dataset.schema(), column, syntax, zone);
            List<FileFacts> files = rows.facts(Set.of(target.root()));
            Extremes known = files == null ? null : FromFacts.extremes(target, files, zone);
            if (known != null) {
                return known;
            }
            String value = target.value(syntax);
            List<@Nullable String> row = rows
                    .select(
                            Rows.Columns.of(target),
                            from -> "SELECT count(" + value + "), " + syntax.shown("min(" + value + ")", target.type())
                                    + ", " + syntax.shown("max(" + value + ")", target.type()) + " FROM " + from,
                            Pass.USUAL_LIMIT)
                    .stream()
                    .findFirst()
                    .orElse(List.of("0"));
            return Pass.number(row.get(0)) == 0
                    ? new Extremes(null, null)
                    : new Extremes(instant(row.get(1), target, zone), instant(row.get(2), target, zone));
        } catch (CannotRun failure) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "Cannot find the oldest and newest " + column + " of " + dataset.name() + ".",
                    failure.reason());
        }
    }

    @Override
    public void close() {
        opened.values().forEach(Rows.Opener::close);
    }

    private Function<QualityRule, Verdict> verdicts(
            ObservedDataset dataset,
            List<QualityRule> rules,
            Predicate<ColumnPath> showable,
            ZoneId zone,
            Instant now) {
        try (Rows rows = open(dataset)) {
            Map<QualityRule, Verdict> verdicts = new Trial(
                            rows, new ExpectedGroups(rows, others, this::open, zone, now), showable)
                    .run(rules, dataset.schema(), zone, now);
            return rule -> requireNonNull(verdicts.get(rule));
        } catch (CannotRun noRows) {
            return rule -> Verdict.unknown(noRows);
        }
    }

    private Rows open(ObservedDataset dataset) {
        return opened.computeIfAbsent(dataset.name().source(), sources).open(dataset);
    }

    private static Instant instant(@Nullable String fetched, Target column, ZoneId zone) {
        Object moment = fetched == null ? null : column.type().parse(fetched, ZoneOffset.UTC);
        if (moment == null) {
            throw new CannotRun("It holds a value that is no real date, such as infinity or zeros. Make those null.");
        }
        return ValueType.instantOf(moment, zone);
    }
}
