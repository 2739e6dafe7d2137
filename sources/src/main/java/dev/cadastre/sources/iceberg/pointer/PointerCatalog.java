package dev.cadastre.sources.iceberg.pointer;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.source.Scope;
import dev.cadastre.sources.iceberg.catalog.Edit;
import dev.cadastre.sources.iceberg.catalog.Listing;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.TableMetadata;

/** A catalog that maps each dataset to its current metadata file, and commits by swapping that pointer. */
public interface PointerCatalog extends AutoCloseable {
    /** Lists entries that have their locations. */
    Listing list(Scope scope);

    /** See {@link CatalogClient#listingMayHide}. */
    boolean listingMayHide();

    /** The dataset's metadata file at this moment. Empty when there is no such dataset. */
    Optional<String> locate(DatasetName name);

    /**
     * Points the dataset at a new file if it still points at the expected one. It throws {@link
     * SwapUnknownException} when that may have happened, and anything else only when it did not.
     *
     * @param edit what the new file changes, for a catalog that keeps its own copy of the descriptions
     * @return false when the dataset has moved on, or is gone
     */
    boolean swap(DatasetName name, String expected, String replacement, Edit edit);

    /** Like the swap of an edit, for a table whose rows and columns may all have changed. */
    boolean swap(DatasetName name, String expected, String replacement, TableMetadata content);

    /** The folder that the catalog has set for a namespace's tables, if any. */
    Optional<String> folderOf(List<String> namespace);

    /**
     * Adds a table, and its namespace if that is missing. It throws as a swap does.
     *
     * @return false when the name is taken
     */
    boolean register(DatasetName name, String location, TableMetadata content);

    @Override
    void close();

    static CadastreException withoutLocation() {
        return new CadastreException(
                ErrorCode.SOURCE_UNREADABLE,
                "The catalog names no metadata file for the dataset.",
                "Register it again or drop it, or leave it out with exclude.");
    }
}
