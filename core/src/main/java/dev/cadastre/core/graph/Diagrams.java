package dev.cadastre.core.graph;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.text.Words;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A walk as the text of a diagram. Names go only into quoted labels, so none can be taken for syntax. */
public final class Diagrams {
    private Diagrams() {}

    /** All the edges between two places, as one arrow. */
    private record Arrow(int from, int to, String label, boolean loose) {}

    public static List<String> mermaid(Walk walk) {
        List<String> lines = new ArrayList<>(List.of("flowchart LR"));
        Map<ColumnRef, Integer> numbers = number(walk);
        numbers.forEach((place, number) -> lines.add("  n" + number + "[\"" + forMermaid(walk.label(place)) + "\"]"));
        for (Arrow arrow : arrows(walk, numbers)) {
            lines.add("  n" + arrow.from() + (arrow.loose() ? " -.->" : " -->") + "|\"" + forMermaid(arrow.label())
                    + "\"| n" + arrow.to());
        }
        lines.add("  style n0 stroke-width:3px");
        return lines;
    }

    public static List<String> dot(Walk walk) {
        List<String> lines = new ArrayList<>(List.of("digraph lineage {", "  rankdir=LR;", "  node [shape=box];"));
        Map<ColumnRef, Integer> numbers = number(walk);
        numbers.forEach((place, number) -> lines.add("  n" + number + " [label=\"" + forDot(walk.label(place))
                + (number == 0 ? "\", penwidth=3];" : "\"];")));
        for (Arrow arrow : arrows(walk, numbers)) {
            lines.add("  n" + arrow.from() + " -> n" + arrow.to() + " [label=\"" + forDot(arrow.label())
                    + (arrow.loose() ? "\", style=dashed];" : "\"];"));
        }
        lines.add("}");
        return lines;
    }

    private static Map<ColumnRef, Integer> number(Walk walk) {
        Map<ColumnRef, Integer> numbers = new LinkedHashMap<>();
        walk.reached().keySet().forEach(place -> numbers.put(place, numbers.size()));
        return numbers;
    }

    private static List<Arrow> arrows(Walk walk, Map<ColumnRef, Integer> numbers) {
        return walk.edges().stream()
                .collect(Collectors.groupingBy(
                        edge -> List.of(edge.from(), edge.to()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(edges -> new Arrow(
                        requireNonNull(numbers.get(edges.get(0).from())),
                        requireNonNull(numbers.get(edges.get(0).to())),
                        edges.stream().map(Diagrams::mark).distinct().collect(Collectors.joining(", ")),
                        edges.stream()
                                .allMatch(edge -> edge.estimated()
                                        || edge.flow() == Flow.INDIRECT
                                        || edge.derivation().origin() == Origin.DECLARED)))
                .toList();
    }

    private static String mark(Edge edge) {
        Instant seen = edge.derivation().lastSeen();
        return Words.spelling(edge.derivation().origin())
                + (seen == null ? "" : " " + LocalDate.ofInstant(seen, ZoneOffset.UTC));
    }

    private static String forMermaid(String text) {
        StringBuilder safe = new StringBuilder();
        Words.printable(text).codePoints().forEach(character -> {
            if (character < 0x80 && !Character.isLetterOrDigit(character) && " _-.:,/".indexOf(character) < 0) {
                safe.append('#').append(character).append(';');
            } else {
                safe.appendCodePoint(character);
            }
        });
        return safe.toString();
    }

    private static String forDot(String text) {
        return Words.printable(text).replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
    }
}
