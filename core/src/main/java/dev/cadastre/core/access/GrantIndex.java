package dev.cadastre.core.access;

import static java.util.Objects.requireNonNullElse;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Finds the grants that apply to each table of an estate. With a grant for each namespace or domain, trying all of them
 * on each table would take their product. Any thread may use it.
 */
public final class GrantIndex {
    private record Area(List<String> namespace, String domain) {}

    private final List<Grant> grants;
    private final Map<Area, int[]> byArea = new ConcurrentHashMap<>();

    public GrantIndex(List<Grant> grants) {
        this.grants = List.copyOf(grants);
    }

    /** Their positions in the list. */
    public BitSet applyingTo(Target target) {
        Area area = new Area(
                target.admittedAs().namespace(),
                requireNonNullElse(target.settings().domainName(), ""));
        BitSet applying = new BitSet();
        for (int index : byArea.computeIfAbsent(area, this::reaching)) {
            applying.set(index, grants.get(index).appliesTo(target));
        }
        return applying;
    }

    private int[] reaching(Area area) {
        return IntStream.range(0, grants.size())
                .filter(index -> reaches(grants.get(index).selector(), area))
                .toArray();
    }

    private static boolean reaches(Selector selector, Area area) {
        return (selector.domains().isEmpty() || selector.domains().contains(area.domain()))
                && (selector.datasets().isEmpty()
                        || selector.datasets().stream().anyMatch(pattern -> pattern.mayMatchInside(area.namespace())));
    }
}
