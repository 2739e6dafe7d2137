package dev.cadastre.core.propagation;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.text.Words;
import java.util.List;

/**
 * The strictest level that flows into a column, and the shortest path that proves it.
 *
 * @param path from the reviewed column that has the level, to this one
 */
record Demand(Classification level, List<ValueFlow> path) {
    private static final int MOST_STEPS_SHOWN = 8;

    ColumnRef origin() {
        return path.get(0).from();
    }

    boolean isEstimated() {
        return path.stream().anyMatch(ValueFlow::estimated);
    }

    String proof() {
        StringBuilder proof = new StringBuilder(origin().toString());
        int hidden = path.size() - MOST_STEPS_SHOWN;
        if (hidden > 1) {
            proof.append(" -> (").append(Words.number(hidden)).append(" more steps)");
        }
        for (ValueFlow step : path.subList(hidden > 1 ? hidden : 0, path.size())) {
            proof.append(" -> ")
                    .append(step.to())
                    .append(" (")
                    .append(step.derivation().producer())
                    .append(')');
        }
        return proof.toString();
    }
}
