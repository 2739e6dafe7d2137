package dev.cadastre.engines.files.dataset;

import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Sampler;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.engines.files.storage.StoredFile;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One listed dataset. It reads no file until it is asked, and belongs to one thread. */
public interface Dataset {
    /** Every file that the outline or the contents depend on. */
    List<StoredFile> listing();

    Outline describe();

    /** The data files, in no order. */
    List<DataFile> dataFiles();

    /** As {@link Sampler#sample}, with the schema that was described. */
    Sample sample(Schema schema, int rows, long seed) throws IOException;

    List<Part> parts();

    @Nullable
    Instant lastDataChange();
}
