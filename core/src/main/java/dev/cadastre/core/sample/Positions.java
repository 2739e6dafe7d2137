package dev.cadastre.core.sample;

import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** Chooses rows of a file by number. They lie in a few windows, so that few pages of a large file are read. */
public final class Positions {
    /** A quarter of the rows that a Parquet page usually has. */
    private static final int WINDOW = 5_000;

    private static final int ROWS_A_WINDOW = 32;

    private Positions() {}

    /** In ascending order. There is a window in each equal part of the file, and the last one ends with the file. */
    public static long[] choose(long rows, int wanted, long seed, LongPredicate deleted) {
        SplittableRandom random = new SplittableRandom(seed);
        int windows = Math.min(wanted, Math.max(2, (wanted + ROWS_A_WINDOW - 1) / ROWS_A_WINDOW));
        LongStream.Builder chosen = LongStream.builder();
        int left = wanted;
        for (int window = 0; window < windows; window++) {
            long from = rows * window / windows;
            long to = rows * (window + 1) / windows;
            long length = Math.min(WINDOW, to - from);
            long start = window > 0 && window == windows - 1 ? to - length : random.nextLong(from, to - length + 1);
            long[] live = LongStream.range(start, start + length)
                    .filter(deleted.negate())
                    .toArray();
            int count = wanted >= rows
                    ? live.length
                    : Math.min(live.length, Math.max(left / (windows - window), (int) Math.max(0, left - (rows - to))));
            for (int part = 0; part < count; part++) {
                chosen.add(live[random.nextInt(part * live.length / count, (part + 1) * live.length / count)]);
            }
            left -= count;
        }
        return chosen.build().toArray();
    }
}
