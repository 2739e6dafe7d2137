package dev.cadastre.sources.iceberg;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Iceberg's files on a local disk, without Hadoop. It takes {@code file:///x}, {@code file:/x} and bare paths. */
public final class LocalFileIO implements FileIO {
    private final LocalPaths paths;
    private Map<String, String> properties = Map.of();

    /** Relative locations start at the working folder. */
    public LocalFileIO() {
        this(new LocalPaths(Path.of(""), null));
    }

    public LocalFileIO(LocalPaths paths) {
        this.paths = paths;
    }

    @Override
    public void initialize(Map<String, String> newProperties) {
        properties = Map.copyOf(newProperties);
    }

    @Override
    public Map<String, String> properties() {
        return properties;
    }

    @Override
    public InputFile newInputFile(String location) {
        return file(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return file(location);
    }

    @Override
    public void deleteFile(String location) {
        try {
            Files.deleteIfExists(file(location).path());
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot delete " + location, failure);
        }
    }

    /** Where a file lies on this machine. Null for one that another FileIO serves. */
    public static @Nullable Path pathOf(InputFile file) {
        return file instanceof LocalFile local ? local.path() : null;
    }

    private LocalFile file(String location) {
        if (!LocalPaths.isLocal(location)) {
            throw new IllegalArgumentException("Not a local file: " + location);
        }
        return new LocalFile(location, paths.resolve(location));
    }

    /** Keeps the location as it was given, because catalogs compare locations as text. */
    private record LocalFile(String location, Path path) implements InputFile, OutputFile {
        @Override
        public long getLength() {
            try {
                return Files.size(path);
            } catch (IOException failure) {
                throw unreadable(failure);
            }
        }

        @Override
        public SeekableInputStream newStream() {
            try {
                return new Input(FileChannel.open(path));
            } catch (IOException failure) {
                throw unreadable(failure);
            }
        }

        @Override
        public boolean exists() {
            return Files.exists(path);
        }

        @Override
        public PositionOutputStream create() {
            return open(StandardOpenOption.CREATE_NEW);
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return open(StandardOpenOption.CREATE);
        }

        @Override
        public InputFile toInputFile() {
            return this;
        }

        private PositionOutputStream open(StandardOpenOption mode) {
            try {
                Path folder = requireNonNull(path.getParent());
                if (!Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                return new Output(
                        FileChannel.open(path, mode, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING));
            } catch (FileAlreadyExistsException failure) {
                throw new AlreadyExistsException(failure, "File already exists: %s", failure.getFile());
            } catch (IOException failure) {
                throw new UncheckedIOException("Cannot write " + location, failure);
            }
        }

        private RuntimeException unreadable(IOException failure) {
            return failure instanceof NoSuchFileException
                    ? new NotFoundException(failure, "File does not exist: %s", location)
                    : new UncheckedIOException("Cannot read " + location, failure);
        }
    }

    private static final class Input extends SeekableInputStream {
        private final FileChannel channel;

        Input(FileChannel channel) {
            this.channel = channel;
        }

        @Override
        public long getPos() throws IOException {
            return channel.position();
        }

        @Override
        public void seek(long position) throws IOException {
            channel.position(position);
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return channel.read(ByteBuffer.wrap(bytes, offset, length));
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    private static final class Output extends PositionOutputStream {
        private final FileChannel channel;
        private final OutputStream buffered;
        private long position;

        Output(FileChannel channel) {
            this.channel = channel;
            this.buffered = new BufferedOutputStream(Channels.newOutputStream(channel));
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int value) throws IOException {
            buffered.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            buffered.write(bytes, offset, length);
            position += length;
        }

        @Override
        public void flush() throws IOException {
            buffered.flush();
        }

        /** A catalog may point at the file next, so it must be on the disk before this returns. */
        @Override
        public void close() throws IOException {
            if (channel.isOpen()) {
                try (channel) {
                    buffered.flush();
                    channel.force(false);
                }
            }
        }
    }
}
