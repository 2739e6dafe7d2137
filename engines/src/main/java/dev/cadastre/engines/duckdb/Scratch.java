package dev.cadastre.engines.duckdb;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A folder for rows that only its owner can open. It is removed when closed, and when the process is told to end. */
public final class Scratch implements AutoCloseable {
    private final Path folder;
    private final Thread removal = new Thread(this::remove);
    private int files;

    public Scratch() throws IOException {
        folder = Files.createTempDirectory("cadastre-rows-").toRealPath();
        Runtime.getRuntime().addShutdownHook(removal);
    }

    public Path folder() {
        return folder;
    }

    /** A name that no file has yet. */
    public Path newParquetFile() {
        return newFile("parquet");
    }

    public Path newFile(String extension) {
        return folder.resolve(++files + "." + extension);
    }

    @Override
    public void close() {
        remove();
        try {
            Runtime.getRuntime().removeShutdownHook(removal);
        } catch (IllegalStateException ending) {
            // The hook is already at work.
        }
    }

    private synchronized void remove() {
        // At shutdown, a query may still be making and deleting files.
        for (int attempt = 0; attempt < 10 && Files.exists(folder); attempt++) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(path);
                }
            } catch (IOException | UncheckedIOException changing) {
                // The next attempt sees what is left.
            }
        }
    }
}
