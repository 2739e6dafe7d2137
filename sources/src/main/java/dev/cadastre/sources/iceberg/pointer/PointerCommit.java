package dev.cadastre.sources.iceberg.pointer;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.sources.iceberg.catalog.Edit;
import dev.cadastre.sources.iceberg.storage.Storage;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.iceberg.BaseMetastoreTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.view.BaseViewOperations;
import org.apache.iceberg.view.ViewMetadata;
import org.apache.iceberg.view.ViewOperations;
import org.jspecify.annotations.Nullable;

/** One attempt at a commit. Iceberg's base classes name, write and expire the files, and the catalog swaps. */
final class PointerCommit {
    private final PointerCatalog catalog;
    private final Storage storage;
    private final DatasetName name;
    private final @Nullable String base;

    /** The base is null for a table that is to be made. */
    PointerCommit(PointerCatalog catalog, Storage storage, DatasetName name, @Nullable String base) {
        this.catalog = catalog;
        this.storage = storage;
        this.name = name;
        this.base = base;
    }

    void run(ObservedDataset.Kind kind, Edit edit) {
        Predicate<String> swap = written -> catalog.swap(name, requireNonNull(base), written, edit);
        if (kind == ObservedDataset.Kind.TABLE) {
            TableOperations table = new OnTable((written, content) -> swap.test(written));
            table.commit(table.current(), edit.applyTo(table.current()));
        } else {
            ViewOperations view = new OnView(swap);
            view.commit(view.current(), edit.applyTo(view.current()));
        }
    }

    /** The table at the base, to which a change of any kind may be committed. */
    TableOperations table() {
        return new OnTable((written, content) ->
                base == null ? catalog.register(name, written, content) : catalog.swap(name, base, written, content));
    }

    private void publish(Supplier<String> writer, Predicate<String> swap) {
        String written;
        try {
            written = writer.get();
        } catch (RuntimeException failure) {
            throw base == null ? failure : storage.explain("write the metadata file that follows", base, failure);
        }
        try {
            if (!swap.test(written)) {
                throw new CommitFailedException("%s no longer points at %s", name, base);
            }
        } catch (SwapUnknownException unknown) {
            // The catalog may point at the new file, so it has to stay.
            throw new CommitStateUnknownException(unknown);
        } catch (RuntimeException refused) {
            try {
                storage.io().deleteFile(written);
            } catch (RuntimeException leftBehind) {
                refused.addSuppressed(leftBehind);
            }
            throw refused;
        }
    }

    private final class OnTable extends BaseMetastoreTableOperations {
        private final BiPredicate<String, TableMetadata> swap;

        OnTable(BiPredicate<String, TableMetadata> swap) {
            this.swap = swap;
        }

        @Override
        protected void doRefresh() {
            refreshFromMetadataLocation(base, 0);
        }

        @Override
        protected void doCommit(TableMetadata before, TableMetadata after) {
            publish(() -> writeNewMetadata(after, currentVersion() + 1), written -> swap.test(written, after));
        }

        @Override
        protected String tableName() {
            return name.toString();
        }

        @Override
        public FileIO io() {
            return storage.io();
        }
    }

    private final class OnView extends BaseViewOperations {
        private final Predicate<String> swap;

        OnView(Predicate<String> swap) {
            this.swap = swap;
        }

        @Override
        protected void doRefresh() {
            refreshFromMetadataLocation(base, failure -> false, 0);
        }

        @Override
        protected void doCommit(ViewMetadata before, ViewMetadata after) {
            publish(() -> writeNewMetadataIfRequired(after), swap);
        }

        @Override
        protected String viewName() {
            return name.toString();
        }

        @Override
        protected FileIO io() {
            return storage.io();
        }
    }
}
