package dev.cadastre.engines.run;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.run.PipelineEngine;
import dev.cadastre.core.run.Step;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.engines.iceberg.RowFailures;
import dev.cadastre.sources.IcebergTables;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Runs each statement in a DuckDB of its own, where its tables stand under the names that it gives them. */
public final class DuckDbEngine implements PipelineEngine, AutoCloseable {
    private final Function<String, IcebergTables> opener;
    private final String memory;
    private final Map<String, IcebergTables> catalogs = new HashMap<>();

    /** The opener takes a source's name, and the memory is a size such as {@code 2GB}. */
    public DuckDbEngine(Function<String, IcebergTables> opener, String memory) {
        this.opener = opener;
        this.memory = memory;
    }

    @Override
    public Written execute(Step step) {
        try (Scratch scratch = new Scratch();
                Execution execution =
                        new Execution(step, source -> catalogs.computeIfAbsent(source, opener), scratch, memory)) {
            return execution.run();
        } catch (LinkageError unloadable) {
            throw new CadastreException(
                    ErrorCode.INTERNAL,
                    "DuckDB does not load on this machine.",
                    "It needs Linux with glibc, macOS on Apple silicon or Windows, and a temporary folder that programs may run from.",
                    unloadable);
        } catch (IOException | RuntimeException failure) {
            throw RowFailures.explain("run " + step.name(), ErrorCode.INTERNAL, failure);
        }
    }

    @Override
    public void close() {
        catalogs.values().forEach(IcebergTables::close);
    }
}
