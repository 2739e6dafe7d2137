package dev.cadastre.engines.run;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.run.PipelineEngine;
import dev.cadastre.core.run.Step;
import dev.cadastre.engines.duckdb.DuckDb;
import dev.cadastre.engines.duckdb.DuckDbException;
import dev.cadastre.engines.duckdb.DuckSql;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.engines.iceberg.Relation;
import dev.cadastre.engines.iceberg.Result;
import dev.cadastre.engines.iceberg.TableWriter;
import dev.cadastre.sources.IcebergTables;
import dev.cadastre.sources.iceberg.catalog.OpenTable;
import dev.cadastre.sources.iceberg.metadata.MetadataReader;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.jspecify.annotations.Nullable;

/** One statement, from loading its tables to its commit. Each table is loaded once, so it is read at one snapshot. */
final class Execution implements AutoCloseable {
    private static final Set<String> OWN_CATALOGS = Set.of("memory", "system", "temp");

    private final Step step;
    private final Function<String, IcebergTables> catalogs;
    private final Scratch scratch;
    private final String memory;
    private final Map<DatasetName, OpenTable> tables = new HashMap<>();
    private final Map<DatasetName, Relation> relations = new HashMap<>();

    Execution(Step step, Function<String, IcebergTables> catalogs, Scratch scratch, String memory) {
        this.step = step;
        this.catalogs = catalogs;
        this.scratch = scratch;
        this.memory = memory;
    }

    PipelineEngine.Written run() {
        OpenTable existing = find(step.target().dataset());
        if (existing != null && step.action() == Step.Action.CREATE) {
            throw step.targetExists();
        }
        if (existing != null && step.action() == Step.Action.CREATE_IF_MISSING) {
            return written(0, false, existing.metadata().schema());
        }
        Stage stage = stage();
        try (DuckDb database = new DuckDb(scratch, stage.files(), memory)) {
            if (!database.isOneStatement(step.pipeline().text())) {
                throw new CadastreException(
                        ErrorCode.FILE_INVALID,
                        step.pipeline().place() + ": DuckDB finds more than one statement.",
                        "Give each statement a file of its own.");
            }
            return execute(database, stage.setUp(database), existing);
        } catch (DuckDbException failure) {
            throw QueryFailures.explain(failure, stage, memory);
        }
    }

    @Override
    public void close() {
        tables.values().forEach(OpenTable::close);
    }

    private PipelineEngine.Written execute(DuckDb database, String target, @Nullable OpenTable existing) {
        DatasetName name = step.target().dataset();
        TableWriter writer = new TableWriter(catalogs.apply(name.source()), name);
        long before = step.action() == Step.Action.APPEND ? database.count(target) : 0;
        long affected = database.execute(step.pipeline().text());
        // DuckDB keeps rows in the order in which they were inserted.
        Result result = new Result(database, "(FROM " + target + " OFFSET " + before + ")", scratch);
        if (existing == null || step.action().makesTable()) {
            TableWriter.Committed made =
                    existing == null ? writer.create(result) : writer.replace(existing, result, step.reads(name));
            return written(made.rows(), true, made.schema());
        }
        if (affected == 0) {
            return written(0, false, existing.metadata().schema());
        }
        TableWriter.Committed changed = step.action() == Step.Action.APPEND
                ? writer.append(existing, result, step.reads(name))
                : writer.replace(existing, result, true);
        return written(affected, true, changed.schema());
    }

    private Stage stage() {
        DatasetName name = step.target().dataset();
        Map<String, DatasetName> spellings = new HashMap<>(Map.of(spelling(step.target()), name));
        Map<List<String>, Relation> inputs = new LinkedHashMap<>();
        for (Step.Mention read : step.reads()) {
            DatasetName alike = spellings.putIfAbsent(spelling(read), read.dataset());
            if (alike == null) {
                inputs.put(read.written(), relation(read.dataset()));
            } else if (!alike.equals(read.dataset())) {
                throw new CadastreException(
                        ErrorCode.USAGE,
                        "DuckDB cannot tell " + alike + " from " + read.dataset() + ".",
                        "Rename one of them.");
            }
        }
        if (step.reads(name) || step.action() == Step.Action.CHANGE) {
            return new Stage(step, inputs, relation(name));
        }
        return new Stage(
                step,
                inputs,
                step.action() == Step.Action.APPEND
                        ? Relation.empty(name, table(name).metadata().schema())
                        : null);
    }

    private static String spelling(Step.Mention mention) {
        if (mention.written().size() > 1
                && OWN_CATALOGS.contains(mention.written().get(0).toLowerCase(Locale.ROOT))) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "DuckDB keeps the name " + mention.written().get(0) + " for itself.",
                    "Put the source before it, as in "
                            + NameSyntax.quote(mention.dataset().source()) + "."
                            + NameSyntax.join(mention.dataset().path()) + ".");
        }
        return DuckSql.name(mention.written()).toLowerCase(Locale.ROOT);
    }

    private Relation relation(DatasetName name) {
        return relations.computeIfAbsent(name, unused -> Relation.of(name, table(name), scratch));
    }

    private OpenTable table(DatasetName name) {
        OpenTable table = find(name);
        if (table == null) {
            throw new CadastreException(
                    ErrorCode.DATASET_NOT_FOUND, "There is no table " + name + " any more.", "Make it again.");
        }
        return table;
    }

    private @Nullable OpenTable find(DatasetName name) {
        if (!tables.containsKey(name)) {
            catalogs.apply(name.source()).open(name).ifPresent(table -> tables.put(name, table));
        }
        return tables.get(name);
    }

    private static PipelineEngine.Written written(long rows, boolean committed, Schema schema) {
        return new PipelineEngine.Written(rows, committed, MetadataReader.readSchema(SchemaParser.toJson(schema)));
    }
}
