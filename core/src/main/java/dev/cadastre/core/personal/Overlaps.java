package dev.cadastre.core.personal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Chooses among spans that claim the same characters. */
final class Overlaps {
    private static final Comparator<Span> BEST_FIRST = Comparator.comparing(Span::strength)
            .thenComparingInt(span -> span.end() - span.start())
            .reversed();

    private Overlaps() {}

    static List<Span> withinClasses(List<Span> spans) {
        return choose(spans, false);
    }

    /** Also drops what a better span of another class explains. Mere possibilities stay side by side. */
    static List<Span> acrossClasses(List<Span> spans) {
        return choose(spans, true);
    }

    private static List<Span> choose(List<Span> spans, boolean across) {
        if (spans.size() < 2) {
            return spans;
        }
        spans.sort(BEST_FIRST);
        Map<ValueClass, BitSet> taken = new HashMap<>();
        BitSet explained = new BitSet();
        List<Span> kept = new ArrayList<>();
        for (Span span : spans) {
            BitSet ofClass = taken.computeIfAbsent(span.valueClass(), each -> new BitSet());
            if (isFree(ofClass, span) && isFree(explained, span)) {
                kept.add(span);
                ofClass.set(span.start(), span.end());
                if (across && span.strength() != Span.Strength.POSSIBLE) {
                    explained.set(span.start(), span.end());
                }
            }
        }
        kept.sort(Comparator.comparingInt(Span::start));
        return kept;
    }

    private static boolean isFree(BitSet taken, Span span) {
        return IntStream.range(span.start(), span.end()).noneMatch(taken::get);
    }
}
