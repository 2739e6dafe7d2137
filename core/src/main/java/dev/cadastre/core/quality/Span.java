package dev.cadastre.core.quality;

import dev.cadastre.core.governance.QualityRule;
import java.math.BigDecimal;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The whole numbers from the first to the last. */
public record Span(long first, long last) {
    /** At a bit for each number, so many take 32 MB. */
    private static final long WIDEST = 1L << 28;

    /** Past this, the bits would outweigh the values. */
    private static final int MOST_NUMBERS_A_ROW = 64;

    /** That of a key which is handed out in sequence, as most are. Null for any other rule. */
    static @Nullable Span of(Measure measure, List<FileFacts> files) {
        if (measure.rule().kind() != QualityRule.Kind.UNIQUE
                || measure.group() != null
                || measure.targets().size() != 1
                || measure.targets().get(0).type() != ValueType.INTEGER) {
            return null;
        }
        TreeSet<BigDecimal> bounds = new TreeSet<>();
        for (FileFacts file : files) {
            FileFacts.Values values = file.of(measure.targets().get(0));
            if (values == null
                    || !(values.lower() instanceof BigDecimal lower && values.upper() instanceof BigDecimal upper)) {
                return null;
            }
            bounds.add(lower);
            bounds.add(upper);
        }
        long widest = Math.min(
                WIDEST,
                MOST_NUMBERS_A_ROW * files.stream().mapToLong(FileFacts::rows).sum());
        return bounds.isEmpty() || bounds.last().subtract(bounds.first()).doubleValue() > (double) widest
                ? null
                : new Span(bounds.first().longValue(), bounds.last().longValue());
    }
}
