package dev.cadastre.engines.files;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Sampler;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.engines.files.dataset.Dataset;
import dev.cadastre.engines.files.format.BadFileException;
import dev.cadastre.engines.files.storage.FileStore;
import dev.cadastre.engines.iceberg.RowFailures;
import dev.cadastre.sources.support.ResolvedSource;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws rows from the datasets of a files source, and reads them as the crawler does. */
public final class FilesSampler implements Sampler {
    private final FileStore store;
    private final Crawler crawler;
    private @Nullable Map<DatasetName, List<Crawler.Entry>> entries;

    public FilesSampler(ResolvedSource source) {
        FilesSettings settings = new FilesSettings(source);
        store = FileStore.open(source);
        crawler = new Crawler(source.settings(), settings, store);
    }

    @Override
    public Sample sample(ObservedDataset observed, int rows, long seed) {
        DatasetName name = observed.name();
        try {
            List<Crawler.Entry> own = entries().get(name);
            Dataset dataset = own == null ? null : crawler.open(name, own, 1);
            if (dataset == null) {
                throw new CadastreException(
                        ErrorCode.DATASET_NOT_FOUND, name + " no longer has any file.", "Run the command again.");
            }
            return dataset.sample(observed.schema(), rows, seed);
        } catch (BadFileException bad) {
            throw new CadastreException(
                    ErrorCode.SOURCE_UNREADABLE, "A file of " + name + " " + bad.getMessage() + ".", bad.remedy());
        } catch (IOException | RuntimeException | LinkageError failure) {
            throw RowFailures.explain("read the rows of " + name, ErrorCode.SOURCE_UNREADABLE, failure);
        }
    }

    @Override
    public void close() {
        store.close();
    }

    private synchronized Map<DatasetName, List<Crawler.Entry>> entries() {
        if (entries == null) {
            entries = crawler.entries();
        }
        return entries;
    }
}
