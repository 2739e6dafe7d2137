package dev.cadastre.core.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** One field's values so far. Once thinned, it keeps each of them with the same chance, the earlier and the later. */
final class Gathered {
    /** What a string costs beside its characters. */
    private static final int OVERHEAD = 32;

    private record Kept(String text, boolean cut) {}

    private final List<Kept> kept = new ArrayList<>();
    private final SplittableRandom random;
    private double chance = 1;
    private long weight;
    private long texts;
    private long nulls;

    Gathered(long seed) {
        random = new SplittableRandom(seed);
    }

    void addNull() {
        nulls++;
    }

    /** Returns the weight that it gained. */
    long add(String text) {
        texts++;
        if (random.nextDouble() >= chance) {
            return 0;
        }
        Kept value = new Kept(Texts.cut(text), text.length() > Texts.LONGEST);
        kept.add(value);
        weight += weigh(value);
        return weigh(value);
    }

    /** Drops about half, and returns the weight that it lost. */
    long thin() {
        long before = weight;
        chance /= 2;
        kept.removeIf(value -> random.nextBoolean());
        weight = kept.stream().mapToLong(Gathered::weigh).sum();
        return before - weight;
    }

    long weight() {
        return weight;
    }

    /** The nulls are thinned like the texts, so that their share stays true. */
    Values values() {
        return new Values(
                kept.stream().map(Kept::text).toList(),
                (int) (texts == 0 ? nulls : Math.round((double) nulls * kept.size() / texts)),
                (int) kept.stream().filter(Kept::cut).count());
    }

    private static long weigh(Kept value) {
        return (long) value.text().length() + OVERHEAD;
    }
}
