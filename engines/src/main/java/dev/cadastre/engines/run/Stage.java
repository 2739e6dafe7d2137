package dev.cadastre.engines.run;

import dev.cadastre.core.run.Step;
import dev.cadastre.engines.duckdb.DuckDb;
import dev.cadastre.engines.iceberg.Relation;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement's tables, set out for DuckDB.
 *
 * @param inputs by their names as written. One that is spelled like the target is not among them
 * @param target what the table that it writes holds at the start; null when the statement needs nothing there
 */
record Stage(
        Step step,
        Map<List<String>, Relation> inputs,
        @Nullable Relation target) {
    Stage withoutRows() {
        Map<List<String>, Relation> empty = new HashMap<>();
        inputs.forEach((name, relation) -> empty.put(name, new Relation(relation.schema(), List.of())));
        return new Stage(step, empty, target == null ? null : new Relation(target.schema(), List.of()));
    }

    List<Path> files() {
        return Stream.concat(inputs.values().stream(), Stream.ofNullable(target))
                .flatMap(relation -> relation.files().stream())
                .toList();
    }

    /** Gives the target's name in SQL. */
    String setUp(DuckDb database) {
        inputs.forEach((name, relation) ->
                database.execute("CREATE VIEW " + database.makeRoomFor(name) + " AS " + relation.query()));
        String name = database.makeRoomFor(step.target().written());
        if (target != null) {
            database.execute("CREATE TABLE " + name + " (" + target.columnDefinitions() + ")");
            database.execute("INSERT INTO " + name + " " + target.query());
        }
        return name;
    }
}
