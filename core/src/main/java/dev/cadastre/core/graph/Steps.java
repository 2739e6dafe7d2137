package dev.cadastre.core.graph;

import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Lineage;
import java.util.ArrayList;
import java.util.List;

/** The edges that lead on from a place. */
interface Steps {
    List<Edge> from(ColumnRef place);

    default List<String> doubts() {
        return List.of();
    }

    static Steps overTables(Lineage lineage, WalkRequest.Direction direction) {
        return place -> {
            List<Edge> edges = new ArrayList<>();
            if (direction == WalkRequest.Direction.UPSTREAM) {
                for (Derivation derivation : lineage.into(place.dataset())) {
                    derivation
                            .inputs()
                            .forEach(input -> edges.add(
                                    new Edge(new ColumnRef(input, null), place, derivation, null, null, false)));
                }
            } else {
                for (Derivation derivation : lineage.outOf(place.dataset())) {
                    edges.add(new Edge(place, new ColumnRef(derivation.output(), null), derivation, null, null, false));
                }
            }
            return edges;
        };
    }
}
