package dev.cadastre.core.sample;

import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Chooses rows of a file by number. They lie in a few windows, so that few pages of a large file are read. */
public final class Positions {
    /** A quarter of the rows that a Parquet page usually has. */
    private static final int WINDOW = 5_000;

    private static final int ROWS_A_WINDOW = 32;
    private static final int MOST_WINDOWS = 64;

    private Positions() {}

    /** In ascending order. There is a window in each equal part of the file, and the last one ends with the file. */
    public static long[] choose(long rows, int wanted, long seed, LongPredicate deleted) {
        SplittableRandom random = new SplittableRandom(seed);
        long[][] live = new long[windows(wanted)][];
        for (int window = 0; window < live.length; window++) {
            long from = rows * window / live.length;
            long to = rows * (window + 1) / live.length;
            long length = Math.min(Math.max(WINDOW, 2L * wanted / live.length), to - from);
            long start = window == live.length - 1 ? to - length : random.nextLong(from, to - length + 1);
            live[window] = LongStream.range(start, start + length)
                    .filter(deleted.negate())
                    .toArray();
        }
        int[] quotas = Quotas.of(
                wanted, Stream.of(live).mapToLong(window -> window.length).toArray());
        LongStream.Builder chosen = LongStream.builder();
        for (int window = 0; window < live.length; window++) {
            for (int index : spread(live[window].length, quotas[window], window == live.length - 1, random)) {
                chosen.add(live[window][index]);
            }
        }
        return chosen.build().toArray();
    }

    /** In how many places of a file so many rows are looked for. */
    public static int windows(int wanted) {
        return Math.min(MOST_WINDOWS, Math.max(2, (wanted - 1) / ROWS_A_WINDOW + 1));
    }

    /**
     * One index from each equal part of a range.
     *
     * @param withLast whether the last index is among them, since a file's last row is often its newest
     */
    public static int[] spread(int size, int wanted, boolean withLast, SplittableRandom random) {
        int[] chosen = new int[Math.min(size, wanted)];
        for (int part = 0; part < chosen.length; part++) {
            chosen[part] = withLast && part > 0 && part == chosen.length - 1
                    ? size - 1
                    : (int) random.nextLong((long) part * size / chosen.length, (part + 1L) * size / chosen.length);
        }
        return chosen;
    }
}
