package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Carries the SQL that computes a column out through the CTEs and subqueries that only pass it on or build on it. */
final class Workings {
    private static final int LONGEST = 2_000;

    /** For each entry of a select list that is being traced, the computed columns that it has read. */
    private final Deque<Map<String, String>> entries = new ArrayDeque<>();

    void read(List<Slot> found) {
        Map<String, String> read = entries.peek();
        Slot slot = found.get(0);
        if (read != null && slot.name() != null && slot.text() != null && !isCopy(slot.value())) {
            read.putIfAbsent(slot.name(), slot.text());
        }
    }

    /** The slots of one entry, whose texts then say what their terms stand for. */
    List<Slot> around(Expression.Item entry, Supplier<List<Slot>> trace) {
        Map<String, String> read = new LinkedHashMap<>();
        List<Slot> slots;
        entries.push(read);
        try {
            slots = trace.get();
        } finally {
            entries.pop();
        }
        if (read.isEmpty() || entry.text() == null || entry.expression() instanceof Expression.Star) {
            return slots;
        }
        Map.Entry<String, String> first = read.entrySet().iterator().next();
        boolean passedOn = entry.expression() instanceof Expression.Name name
                && name.parts().get(name.parts().size() - 1).equalsIgnoreCase(first.getKey());
        String text = passedOn
                ? first.getValue()
                : joined(
                        entry.text(),
                        " given ",
                        read.entrySet().stream()
                                .map(term -> term.getKey() + " = (" + term.getValue() + ")")
                                .toList());
        return slots.stream()
                .map(slot -> new Slot(slot.name(), slot.value(), slot.open(), text))
                .toList();
    }

    /** The first of a set operation's branches, holding and computing what any of them does. */
    static Slot either(List<Slot> branches) {
        return either(branches, " union ");
    }

    /** Likewise for two clauses of a statement that write the same column. */
    static Slot eitherClause(Slot earlier, Slot later) {
        return either(List.of(earlier, later), "; ");
    }

    private static Slot either(List<Slot> branches, String separator) {
        Slot first = branches.get(0);
        Value value = Values.either(branches.stream().map(Slot::value).toList());
        List<String> texts = branches.stream()
                .flatMap(slot -> Stream.ofNullable(slot.text()))
                .distinct()
                .toList();
        return texts.isEmpty() || isCopy(value)
                ? first.holding(value)
                : new Slot(
                        first.name(),
                        value,
                        first.open(),
                        joined(texts.get(0), separator, texts.subList(1, texts.size())));
    }

    /** Whole parts only, so that no quote is cut in two. */
    private static String joined(String first, String separator, List<String> more) {
        StringBuilder text = new StringBuilder(first);
        for (String part : more) {
            if (text.length() + part.length() < LONGEST) {
                text.append(separator).append(part);
            }
        }
        return text.toString();
    }

    private static boolean isCopy(Value value) {
        return !value.inputs().isEmpty() && value.inputs().stream().allMatch(input -> input.flow() == Flow.COPY);
    }
}
