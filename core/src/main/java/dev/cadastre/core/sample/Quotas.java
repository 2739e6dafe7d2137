package dev.cadastre.core.sample;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Shares rows out among files or partitions: half of them evenly, so that a small one counts, and half by size. */
public final class Quotas {
    private Quotas() {}

    /** No share is above its size, and what the small ones cannot take goes to the rest. */
    public static int[] of(int rows, long[] sizes) {
        int[] quotas = new int[sizes.length];
        long rest = LongStream.of(sizes).sum();
        int left = rows;
        int parts = sizes.length;
        for (int index : smallestFirst(sizes)) {
            double share = 0.5 / parts + 0.5 * sizes[index] / Math.max(1, rest);
            long most = Math.min(sizes[index], Math.max(Math.min(1, left), left - (parts - 1)));
            quotas[index] = (int) Math.min(most, rest <= left ? left : Math.max(1, Math.round(left * share)));
            left -= quotas[index];
            rest -= sizes[index];
            parts--;
        }
        return quotas;
    }

    public static List<Integer> smallestFirst(long[] sizes) {
        return IntStream.range(0, sizes.length)
                .boxed()
                .sorted(Comparator.comparingLong(index -> sizes[index]))
                .toList();
    }
}
