package dev.cadastre.store.search;

import dev.cadastre.core.search.Facet;
import dev.cadastre.core.search.SearchRequest;
import dev.cadastre.core.search.SearchResults;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Applies one request's filters, and counts the values of what it is shown. */
final class Sieve {
    private static final int MOST_VALUES = 50;
    private static final byte UNSEEN = -1;

    private final FacetValues values;
    private final SearchRequest request;
    private final boolean[] chosen;
    private final int[] datasetsByProfile;
    /** For each profile, a bit for each facet whose filter it fails. */
    private final byte[] failures;

    private final int filtered;

    Sieve(Edition edition, SearchRequest request) {
        this.values = edition.facets;
        this.request = request;
        this.chosen = new boolean[values.size()];
        this.datasetsByProfile = new int[edition.profiles.size()];
        this.failures = new byte[edition.profiles.size()];
        this.filtered = request.filters().keySet().stream().mapToInt(Sieve::bit).sum();
        Arrays.fill(failures, filtered == 0 ? 0 : UNSEEN);
        request.filters()
                .forEach((facet, wanted) -> values.of(facet)
                        .filter(value -> isWanted(facet, values.text(value), wanted))
                        .forEach(value -> chosen[value] = true));
    }

    boolean passes(int profile) {
        return failuresOf(profile) == 0;
    }

    /** Takes every dataset that the words found, whether or not it passes. */
    void count(int profile) {
        datasetsByProfile[profile]++;
    }

    Map<Facet, List<SearchResults.Count>> counts() {
        int[] datasets = new int[values.size()];
        for (int profile = 0; profile < datasetsByProfile.length; profile++) {
            int failed = datasetsByProfile[profile] == 0 ? UNSEEN : failuresOf(profile);
            if (Integer.bitCount(failed) <= 1) {
                for (int value : values.ofProfile(profile)) {
                    if (failed == 0 || failed == bit(values.facet(value))) {
                        datasets[value] += datasetsByProfile[profile];
                    }
                }
            }
        }
        Map<Facet, List<SearchResults.Count>> counts = new EnumMap<>(Facet.class);
        for (Facet facet : Facet.values()) {
            counts.put(facet, commonest(facet, datasets));
        }
        return counts;
    }

    private List<SearchResults.Count> commonest(Facet facet, int[] datasets) {
        Best best = new Best(MOST_VALUES);
        values.of(facet)
                .filter(value -> datasets[value] > 0)
                .forEach(value -> best.offer((long) datasets[value] << Integer.SIZE | (Integer.MAX_VALUE - value)));
        Map<String, Integer> shown = new LinkedHashMap<>();
        for (long rank : best.inOrder()) {
            int value = Integer.MAX_VALUE - (int) rank;
            shown.put(values.text(value), datasets[value]);
        }
        for (String wanted : new TreeSet<>(request.valuesOf(facet))) {
            shown.computeIfAbsent(
                    wanted,
                    unused -> values.of(facet)
                            .filter(value -> chosen[value] && isWanted(facet, values.text(value), Set.of(wanted)))
                            .map(value -> datasets[value])
                            .sum());
        }
        return shown.entrySet().stream()
                .map(count -> new SearchResults.Count(count.getKey(), count.getValue()))
                .toList();
    }

    private int failuresOf(int profile) {
        if (failures[profile] == UNSEEN) {
            int failed = filtered;
            for (int value : values.ofProfile(profile)) {
                if (chosen[value]) {
                    failed &= ~bit(values.facet(value));
                }
            }
            failures[profile] = (byte) failed;
        }
        return failures[profile];
    }

    private static boolean isWanted(Facet facet, String value, Set<String> wanted) {
        return wanted.contains(value)
                || (facet == Facet.TAG && wanted.contains(value.substring(0, value.indexOf('='))));
    }

    @SuppressWarnings("EnumOrdinal")
    private static int bit(Facet facet) {
        return 1 << facet.ordinal();
    }
}
