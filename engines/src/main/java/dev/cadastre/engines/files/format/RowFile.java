package dev.cadastre.engines.files.format;

import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;

/** A data file that is open for its rows. It holds none of its content between calls. */
public interface RowFile {
    /** Without those that are deleted. */
    long rows();

    /** Whether the rows were counted, and not estimated. */
    boolean exact();

    /** Gives up to so many rows. Returns false if they come only from the start of the file. */
    boolean draw(int wanted, long seed, Consumer<Map<?, ?>> taker) throws IOException;

    /** Gives every row. */
    void forEach(Consumer<Map<?, ?>> taker) throws IOException;

    /** Opens one of a dataset's files. */
    interface Opener<T> {
        RowFile open(T file) throws IOException;
    }
}
