package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.DatasetName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the words of a statement that could not be read say of its tables. It would rather name one too many. */
final class Guess {
    private static final Set<String> BEFORE_TARGET = Keywords.words("into overwrite update table view copy");
    private static final Set<String> FILLERS = Keywords.words("table only lateral if not exists summarize describe");
    private static final Set<String> AFTER_TABLES = Keywords.words("select where group order having set limit window");

    /** An open bracket, or the statement itself. */
    private static final class Level {
        private boolean inFrom;
        private boolean takesFrom;
        /** The CTE whose query this bracket holds. */
        private @Nullable String defines;

        private final Set<String> defined = new HashSet<>();
    }

    private final Set<List<String>> tables = new LinkedHashSet<>();
    private final Deque<Level> outer = new ArrayDeque<>();
    private final Map<String, Integer> visibleDefinitions = new HashMap<>();
    private final Set<List<String>> filled = new HashSet<>();
    private Level level = new Level();
    private @Nullable List<String> target;
    private boolean targetIsNested;

    Guess(Cursor in) {
        boolean tableIsNext = false;
        while (!in.atEnd()) {
            Token before = in.peek(-1);
            if (tableIsNext && in.atAny(FILLERS)) {
                in.next();
            } else if (tableIsNext && atName(in) && !in.at("with") && !in.at("values")) {
                table(in);
                tableIsNext = false;
            } else if (in.atAny(BEFORE_TARGET) && !before.is("lateral") && !before.is("for") && !before.is(".")) {
                tableIsNext = target(in);
            } else {
                tableIsNext = step(in, tableIsNext);
            }
        }
    }

    @Nullable
    List<String> target() {
        return target;
    }

    boolean insertsIntoSeveral() {
        return filled.size() > 1;
    }

    /** Any column of the target may hold any column of every table. */
    StatementLineage lineage(Tables known, String doubt) {
        List<DatasetName> datasets =
                tables.stream().map(name -> known.find(name).name()).distinct().toList();
        List<ColumnInput> inputs = datasets.stream()
                .map(dataset -> new ColumnInput(dataset, null, Flow.TRANSFORM))
                .toList();
        return new StatementLineage(
                target == null ? null : known.find(target).name(),
                datasets,
                new ColumnLineage(List.of(new OutputColumn(null, inputs, null, true)), List.of(), List.of(doubt)));
    }

    private static boolean atName(Cursor in) {
        return in.peek().isName() && !in.peek().text().isEmpty() && !Keywords.isReserved(in.peek());
    }

    private static List<String> name(Cursor in) {
        List<String> parts = new ArrayList<>(List.of(in.name()));
        while (in.take(".") && in.peek().isName() && !in.peek().text().isEmpty()) {
            parts.add(in.name());
        }
        return List.copyOf(parts);
    }

    private void table(Cursor in) {
        List<String> name = name(in);
        boolean isDefinition =
                name.size() == 1 && visibleDefinitions.containsKey(name.get(0).toLowerCase(Locale.ROOT));
        if (!isDefinition && !in.at("(")) {
            tables.add(name);
        }
    }

    /** Says whether a table that is read comes next instead, as in {@code AS TABLE t}. */
    private boolean target(Cursor in) {
        boolean isRead = in.at("table") && (target != null || !outer.isEmpty());
        boolean inserts = in.peek(-1).is("insert");
        in.next();
        if (isRead) {
            return true;
        }
        while (in.atAny(FILLERS)) {
            in.next();
        }
        if (atName(in) && !in.at("set")) {
            List<String> name = name(in);
            if (inserts) {
                filled.add(name);
            }
            if (target == null || (targetIsNested && outer.isEmpty())) {
                target = name;
                targetIsNested = !outer.isEmpty();
            }
        }
        return false;
    }

    /** Reads one token, and says whether a table may follow it. */
    private boolean step(Cursor in, boolean tableIsNext) {
        Token before = in.peek(-1);
        String defined = before.is("as") && in.peek(-2).isName() ? in.peek(-2).text() : null;
        Token token = in.next();
        if (token.opens()) {
            outer.push(level);
            level = new Level();
            level.inFrom = tableIsNext;
            level.takesFrom = Keywords.FROM_TAKERS.contains(before.key());
            level.defines = defined;
            return tableIsNext;
        } else if (token.closes() && !outer.isEmpty()) {
            close();
        } else if (token.is("join")
                || (token.is("from")
                        && !level.takesFrom
                        && !(before.is("distinct") && !in.peek(-3).is("select")))) {
            level.inFrom = true;
            return true;
        } else if (AFTER_TABLES.contains(token.key()) || token.is(";")) {
            level.inFrom = false;
        }
        return (token.is(",") && level.inFrom)
                || (token.is("pivot") && !in.at("("))
                || (token.is("using") && !in.at("(") && !in.peek(1).is("as") && target != null);
    }

    /** A CTE hides a table only after its own query, and only until its bracket closes. */
    private void close() {
        for (String name : level.defined) {
            visibleDefinitions.computeIfPresent(name, (key, count) -> count == 1 ? null : count - 1);
        }
        String name = level.defines == null ? null : level.defines.toLowerCase(Locale.ROOT);
        level = outer.pop();
        if (name != null && level.defined.add(name)) {
            visibleDefinitions.merge(name, 1, Integer::sum);
        }
    }
}
