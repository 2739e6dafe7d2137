package dev.cadastre.app.web.lineage;

import dev.cadastre.core.graph.Edge;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.text.Words;
import java.util.List;

/**
 * All the edges between two places, as one line.
 *
 * @param edges the latest first; none on the way to a {@link Rest}
 */
public record Arrow(End from, End to, List<Edge> edges) {
    private static final int MOST_PRODUCERS = 5;
    private static final int LONGEST_EXPRESSION = 300;

    /**
     * Where a line meets a box.
     *
     * @param key that of the row, or else of the box
     * @param offset from the top of the box
     */
    public record End(String box, String key, int offset) {
        static End of(Box box) {
            return new End(box.key(), box.key(), Box.HEAD / 2);
        }
    }

    public String key() {
        return from.key() + "." + to.key();
    }

    /** How it is drawn: the firmest of its edges counts. */
    public String style() {
        if (edges.stream().allMatch(Edge::estimated)) {
            return "dotted";
        }
        return edges.stream()
                        .allMatch(edge -> edge.flow() == Flow.INDIRECT
                                || edge.derivation().origin() == Origin.DECLARED)
                ? "dashed"
                : "solid";
    }

    public ColumnRef source() {
        return edges.get(0).from();
    }

    public ColumnRef target() {
        return edges.get(0).to();
    }

    /** Some engines name a job after each query. */
    public List<Edge> listed() {
        return edges.subList(0, Math.min(MOST_PRODUCERS, edges.size()));
    }

    public static String expression(String sql) {
        return Words.cut(sql, LONGEST_EXPRESSION, "…");
    }

    public static String producerKind(Edge edge) {
        return switch (edge.derivation().origin()) {
            case OBSERVED -> "Job";
            case PARSED -> edge.derivation().place() == null ? "Definition of the" : "Pipeline";
            case DECLARED -> "Declared in";
        };
    }
}
