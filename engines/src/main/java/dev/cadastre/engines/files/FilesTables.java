package dev.cadastre.engines.files;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Field;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.engines.files.dataset.Part;
import dev.cadastre.engines.files.format.BadFileException;
import dev.cadastre.engines.files.stage.CopiedStage;
import dev.cadastre.engines.files.stage.ParquetStage;
import dev.cadastre.engines.files.storage.FileStore;
import dev.cadastre.engines.iceberg.RowFailures;
import dev.cadastre.engines.quality.LocalTable;
import dev.cadastre.sources.support.ResolvedSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Opens the datasets of a files source for quality rules, and reads them as the crawler does. */
public final class FilesTables implements LocalTable.Catalog {
    private final ResolvedSource source;
    private final FileStore store;
    private final Crawler crawler;
    private volatile Map<DatasetName, List<Crawler.Entry>> listed = Map.of();

    public FilesTables(ResolvedSource source) {
        this.source = source;
        store = FileStore.open(source);
        crawler = new Crawler(source.settings(), new FilesSettings(source), store);
    }

    @Override
    public Optional<LocalTable> open(DatasetName name) {
        return explained(
                name,
                () -> Optional.ofNullable(entriesOf(name))
                        .map(entries -> crawler.open(name, entries, 1))
                        .map(dataset -> new Table(
                                name, dataset.describe().observed().schema().fields(), dataset.parts())));
    }

    @Override
    public void close() {
        store.close();
    }

    /** One listing of the source serves all its folders. A single file's entry has its size, which may have changed. */
    private @Nullable List<Crawler.Entry> entriesOf(DatasetName name) {
        List<Crawler.Entry> known = listed.get(name);
        if (known != null && known.stream().allMatch(entry -> entry.file() == null)) {
            return known;
        }
        Map<DatasetName, List<Crawler.Entry>> fresh = crawler.entries();
        listed = fresh;
        return fresh.get(name);
    }

    private <T> T explained(DatasetName name, Callable<T> reading) {
        try {
            return reading.call();
        } catch (BadFileException bad) {
            throw new CadastreException(
                    ErrorCode.SOURCE_UNREADABLE, "A file of " + name + " " + bad.getMessage() + ".", bad.remedy());
        } catch (Exception | LinkageError failure) {
            throw source.redactor()
                    .redact(RowFailures.explain("read the rows of " + name, ErrorCode.SOURCE_UNREADABLE, failure));
        }
    }

    private final class Table implements LocalTable {
        private final DatasetName name;
        private final List<Field> fields;
        private final List<Part> parts;

        Table(DatasetName name, List<Field> fields, List<Part> parts) {
            this.name = name;
            this.fields = fields;
            this.parts = parts;
        }

        @Override
        public List<String> columns() {
            return fields.stream().map(Field::name).toList();
        }

        @Override
        public Staged stage(Set<String> wanted, Scratch scratch) {
            List<Field> chosen = fields.stream()
                    .filter(field -> wanted.contains(field.name()))
                    .toList();
            boolean namesApart = fields.stream()
                            .map(field -> field.name().toLowerCase(Locale.ROOT))
                            .distinct()
                            .count()
                    == fields.size();
            boolean direct = namesApart && !parts.isEmpty() && parts.stream().allMatch(Part::plainParquet);
            return explained(
                    name,
                    () -> direct
                            ? new ParquetStage(store, scratch).stage(parts, chosen)
                            : new CopiedStage(chosen).stage(parts, scratch));
        }

        @Override
        public void close() {
            // No file is open between calls.
        }
    }
}
