package dev.cadastre.engines.duckdb;

import java.io.IOException;
import java.nio.file.Path;

/** A folder for rows that only its owner can open. It is removed when closed, and when the process is told to end. */
public final class Scratch implements AutoCloseable {
    private final HeldFolder held;
    private final Thread removal;
    private int files;

    public Scratch() throws IOException {
        held = HeldFolder.in(Path.of(System.getProperty("java.io.tmpdir")));
        removal = new Thread(held::remove);
        Runtime.getRuntime().addShutdownHook(removal);
    }

    public Path folder() {
        return held.path();
    }

    /** A name that no file has yet. */
    public Path newParquetFile() {
        return newFile("parquet");
    }

    public Path newFile(String extension) {
        return folder().resolve(++files + "." + extension);
    }

    @Override
    public void close() {
        held.remove();
        try {
            Runtime.getRuntime().removeShutdownHook(removal);
        } catch (IllegalStateException ending) {
            // The hook is already at work.
        }
    }
}
