package dev.cadastre.engines.files.format;

import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The records of one text file, in the form that its start shows. */
public interface TextRecords {
    /** Those in the start itself. */
    List<Supplier<Map<?, ?>>> first();

    /** The whole ones in a later piece, which starts anywhere. So it ends, unless it is the file's last. */
    List<Supplier<Map<?, ?>>> later(String piece, boolean last);

    /** Every one in the whole file. A damaged one throws {@link BadFileException}. */
    void forEach(Reader whole, Consumer<Map<?, ?>> taker) throws IOException;
}
