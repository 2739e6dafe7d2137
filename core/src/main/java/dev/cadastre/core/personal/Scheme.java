package dev.cadastre.core.personal;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One kind of issued number.
 *
 * @param compact the pattern of its letters and digits
 * @param layouts the groupings that tell it from other numbers, as {@link Code#layout} gives them
 * @param cues what people call it
 */
record Scheme(
        ValueClass valueClass,
        String form,
        Pattern compact,
        @Nullable Predicate<String> checksum,
        Set<String> layouts,
        Phrases cues) {
    /** A government's ID. Layouts and cues are lists with commas. */
    static Scheme of(String form, String compact, @Nullable Predicate<String> checksum, String layouts, String cues) {
        return new Scheme(
                ValueClass.GOVERNMENT_ID,
                form,
                Pattern.compile(compact),
                checksum,
                Set.of(layouts.split(",", -1)),
                Phrases.of(cues));
    }

    Scheme in(ValueClass other) {
        return new Scheme(other, form, compact, checksum, layouts, cues);
    }

    /** Looks only at a code that something speaks for: any scheme's cue, this one's layout, or a checksum. */
    void find(Code code, boolean cued, List<Span> spans) {
        boolean laidOut = layouts.contains(code.layout())
                && (code.standsAlone() || code.layout().indexOf(' ') < 0);
        if (!cued && !laidOut && (checksum == null || code.isGrouped())) {
            return;
        }
        if (!compact.matcher(code.compact()).matches() || (checksum != null && !checksum.test(code.compact()))) {
            return;
        }
        if (cued && code.follows(cues) && (laidOut || code.standsAlone())) {
            spans.add(code.span(
                    valueClass, laidOut || checksum != null ? Span.Strength.CERTAIN : Span.Strength.LIKELY, form));
        } else if (laidOut) {
            // Phone numbers and amounts are also written as digits and spaces.
            boolean plain = code.isDigits()
                    && code.layout().length() <= 14
                    && code.layout().indexOf(' ') >= 0;
            spans.add(code.span(valueClass, plain ? Span.Strength.POSSIBLE : Span.Strength.LIKELY, form));
        } else if (checksum != null && !code.isGrouped()) {
            spans.add(code.span(valueClass, Span.Strength.POSSIBLE, form));
        }
    }
}
