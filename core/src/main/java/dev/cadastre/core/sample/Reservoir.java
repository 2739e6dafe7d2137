package dev.cadastre.core.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Keeps a few of any number of items, each with the same chance. */
public final class Reservoir<T> {
    private final List<T> kept = new ArrayList<>();
    private final int size;
    private final SplittableRandom random;
    private long seen;

    public Reservoir(int size, long seed) {
        this.size = size;
        this.random = new SplittableRandom(seed);
    }

    /** The item is made only if it is kept. */
    public void offer(Supplier<T> item) {
        seen++;
        if (kept.size() < size) {
            kept.add(item.get());
            return;
        }
        long place = random.nextLong(seen);
        if (place < size) {
            kept.set((int) place, item.get());
        }
    }

    public List<T> kept() {
        return kept;
    }

    public long seen() {
        return seen;
    }
}
