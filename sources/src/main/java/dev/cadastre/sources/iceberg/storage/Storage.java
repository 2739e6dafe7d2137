package dev.cadastre.sources.iceberg.storage;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.text.Hashes;
import dev.cadastre.sources.iceberg.LocalPaths;
import dev.cadastre.sources.iceberg.aws.AwsFailures;
import dev.cadastre.sources.iceberg.aws.AwsSettings;
import dev.cadastre.sources.iceberg.catalog.CatalogSettings;
import dev.cadastre.sources.iceberg.catalog.Causes;
import dev.cadastre.sources.iceberg.manifest.TableStorage;
import dev.cadastre.sources.iceberg.metadata.Definition;
import dev.cadastre.sources.iceberg.metadata.InvalidMetadataException;
import dev.cadastre.sources.iceberg.metadata.Metadata;
import dev.cadastre.sources.iceberg.metadata.MetadataReader;
import dev.cadastre.sources.iceberg.metadata.Snapshot;
import dev.cadastre.sources.iceberg.metadata.TableLayout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.exceptions.NotFoundException;
import org.jspecify.annotations.Nullable;

/** A catalog's metadata files. A local one is read without loading any class of Iceberg's. */
public final class Storage implements TableStorage, AutoCloseable {
    private final CatalogSettings settings;
    private final LocalPaths localPaths;
    private @Nullable StorageFileIO io;

    public Storage(CatalogSettings settings) {
        this.settings = settings;
        this.localPaths =
                new LocalPaths(settings.projectFolder(), settings.properties().get("warehouse"));
    }

    /** The properties with which a {@link StorageFileIO} serves these settings. */
    public static Map<String, String> ioProperties(CatalogSettings settings) {
        Map<String, String> properties = AwsSettings.withLimits(settings);
        properties.put(StorageFileIO.TIMEOUT, String.valueOf(settings.timeoutMillis()));
        properties.put(
                StorageFileIO.BASE_FOLDER,
                settings.projectFolder().toAbsolutePath().toUri().toString());
        return properties;
    }

    /** The scheme and bucket of a location, such as {@code s3://lake}. */
    public static String bucketOf(String location) {
        int path = location.indexOf('/', location.indexOf("://") + 3);
        return LocalPaths.isLocal(location) ? "file:" : path < 0 ? location : location.substring(0, path);
    }

    /** A location next to which a table's manifests lie. */
    public static String manifestsOf(TableLayout layout) {
        Snapshot snapshot = layout.snapshot();
        return snapshot == null || snapshot.manifestList() == null ? layout.location() : snapshot.manifestList();
    }

    public Path localPath(String location) {
        return localPaths.resolve(location);
    }

    /** Where a new table goes: in its namespace's own folder, or else below the warehouse. */
    public String newLocation(DatasetName name, Optional<String> namespaceFolder) {
        String root = namespaceFolder.orElseGet(() -> settings.requiredProperty("warehouse", "s3://lake/warehouse"));
        if (LocalPaths.isLocal(root)) {
            // Other engines start in other folders.
            root = (root.startsWith("file:") ? "file://" : "") + localPath(root).normalize();
        }
        StringBuilder location = new StringBuilder(root.replaceFirst("/+$", ""));
        for (String part : namespaceFolder.isPresent() ? List.of(name.table()) : name.path()) {
            location.append('/').append(folderName(part));
        }
        return location.toString();
    }

    /** Two tables must not share a folder, where clearing the orphan files of one would delete the other's rows. */
    private static String folderName(String name) {
        String plain = name.replaceAll("[^\\w-]", "_");
        return plain.equals(name) ? name : plain + "-" + Hashes.hex(name, 6);
    }

    public synchronized StorageFileIO io() {
        if (io == null) {
            io = new StorageFileIO();
            io.initialize(ioProperties(settings));
        }
        return io;
    }

    /** Reads a metadata file. Empty when there is no such file. */
    public Optional<Definition> read(String location) {
        return read(location, MetadataReader::read);
    }

    /** Like {@link #read(String)}, with the partition specs and the snapshots. */
    public Optional<Metadata> readWhole(String location) {
        return read(location, MetadataReader::readWhole);
    }

    @Override
    public InputStream open(String location) throws IOException {
        return LocalPaths.isLocal(location) ? Files.newInputStream(localPath(location)) : Remote.open(this, location);
    }

    private interface Parser<T> {
        T parse(InputStream file) throws IOException;
    }

    private <T> Optional<T> read(String location, Parser<T> parser) {
        try (InputStream file = open(location)) {
            return Optional.of(parser.parse(file));
        } catch (NoSuchFileException missing) {
            return Optional.empty();
        } catch (InvalidMetadataException invalid) {
            throw new CadastreException(
                    ErrorCode.SOURCE_UNREADABLE,
                    "Cannot use the metadata file " + location + ": " + invalid.getMessage() + ".",
                    invalid.remedy());
        } catch (CadastreException explained) {
            throw explained;
        } catch (IOException | RuntimeException failure) {
            if (!LocalPaths.isLocal(location) && Remote.isMissing(failure)) {
                return Optional.empty();
            }
            throw explain("read the metadata file", location, failure);
        }
    }

    /** Says why a file could not be read or written. The action is the words that come before its location. */
    @Override
    public CadastreException explain(String action, String location, Exception failure) {
        if (Causes.find(failure, NoSuchFileException.class).isPresent()
                || (!LocalPaths.isLocal(location) && Remote.isMissing(failure))) {
            return new CadastreException(
                    ErrorCode.SOURCE_UNREADABLE,
                    "Cannot " + action + " " + location + ": it does not exist.",
                    "Try again if the table was just changed. Otherwise restore the file or mount its storage.",
                    failure);
        }
        String server = "The storage " + bucketOf(location);
        return Causes.outage(server, settings, failure)
                .or(() -> LocalPaths.isLocal(location)
                        ? Optional.empty()
                        : AwsFailures.explain(server, settings, failure))
                .orElseGet(() -> new CadastreException(
                        ErrorCode.SOURCE_UNREADABLE,
                        "Cannot " + action + " " + location + ": " + Causes.describe(failure) + ".",
                        "Check the permissions of the file and of its folder.",
                        failure));
    }

    @Override
    public synchronized void close() {
        if (io != null) {
            io.close();
        }
    }

    /** Apart, because verifying these methods loads Iceberg's classes. */
    private static final class Remote {
        static InputStream open(Storage storage, String location) {
            return storage.io().newInputFile(location).newStream();
        }

        static boolean isMissing(Exception failure) {
            return Causes.find(failure, NotFoundException.class).isPresent();
        }
    }
}
