package dev.cadastre.core.quality;

import dev.cadastre.core.governance.QualityRule;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Answers from metadata alone, and only where that gives exactly what reading the rows would. */
final class FromFacts {
    private FromFacts() {}

    /** Null when any file leaves a doubt. */
    static @Nullable Map<Group, Tally> tally(Measure measure, List<FileFacts> files) {
        Map<Group, Tally> tallies = new HashMap<>();
        for (FileFacts file : files) {
            Group group = measure.group() == null ? Group.WHOLE : groupOf(file, measure.group());
            Tally tally = tally(measure, file);
            if (group == null || tally == null) {
                return null;
            }
            tallies.merge(group, tally, Tally::plus);
        }
        return tallies;
    }

    /** Null unless all of the file's rows are in one group. */
    static @Nullable Group groupOf(FileFacts file, Target column) {
        FileFacts.Values values = file.of(column);
        if (values == null) {
            return null;
        } else if (values.nulls() == file.rows()) {
            return new Group(null);
        }
        Object only = values.only();
        return values.nulls() == 0 && only != null ? new Group(ValueType.spell(only)) : null;
    }

    static RowProbe.@Nullable Extremes extremes(Target column, List<FileFacts> files, ZoneId zone) {
        TreeSet<Instant> bounds = new TreeSet<>();
        for (FileFacts file : files) {
            FileFacts.Values values = file.of(column);
            if (values != null && values.lower() != null && values.upper() != null) {
                bounds.add(ValueType.instantOf(values.lower(), zone));
                bounds.add(ValueType.instantOf(values.upper(), zone));
            } else if (values == null || values.nulls() != file.rows()) {
                return null;
            }
        }
        return bounds.isEmpty()
                ? new RowProbe.Extremes(null, null)
                : new RowProbe.Extremes(bounds.first(), bounds.last());
    }

    private static @Nullable Tally tally(Measure measure, FileFacts file) {
        if (measure.time() != null && measure.since() != null) {
            FileFacts.Values times = file.of(measure.time());
            if (times == null) {
                return null;
            } else if (times.nulls() == file.rows()
                    || (times.upper() != null && ValueType.compare(times.upper(), measure.since()) < 0)) {
                return Tally.NONE;
            } else if (times.nulls() > 0
                    || times.lower() == null
                    || ValueType.compare(times.lower(), measure.since()) < 0) {
                return null;
            } else if (measure.until() != null
                    && (times.upper() == null || ValueType.compare(times.upper(), measure.until()) > 0)) {
                return ValueType.compare(times.lower(), measure.until()) > 0 ? Tally.NONE : null;
            }
        }
        if (measure.rule().kind() == QualityRule.Kind.ROW_COUNT) {
            return new Tally(file.rows(), 0);
        }
        FileFacts.Values values =
                measure.targets().size() == 1 ? file.of(measure.targets().get(0)) : null;
        if (values == null || measure.rule().kind() == QualityRule.Kind.UNIQUE) {
            return null;
        } else if (measure.rule().kind() == QualityRule.Kind.NOT_NULL) {
            return new Tally(file.rows(), values.nulls());
        }
        return values.nulls() == file.rows() || allMeet(measure, values) ? new Tally(file.rows(), 0) : null;
    }

    /** Bounds that were cut short are wider than the values, so they can clear a file but never convict it. */
    private static boolean allMeet(Measure measure, FileFacts.Values values) {
        if (measure.rule().kind() == QualityRule.Kind.ACCEPTED_VALUES) {
            return values.only() != null && measure.values().contains(values.only());
        }
        // Java orders some characters otherwise than engines do.
        return values.lower() != null
                && values.upper() != null
                && !(values.lower() instanceof String)
                && measure.bounds().hold(values.lower())
                && measure.bounds().hold(values.upper());
    }
}
