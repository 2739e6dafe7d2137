package dev.cadastre.app.server.ingest;

import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.core.text.FileErrors;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A body while it arrives: in memory while it is small and there is room, and otherwise in a nameless file. */
final class Spool implements AutoCloseable {
    /** Up to here a body counts as small. */
    static final int SMALL = 256 << 10;

    private final Semaphore memoryRoom;
    private final Semaphore diskRoom;
    private ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private @Nullable FileChannel file;
    private int inMemory;
    private int onDisk;

    /** Room is counted in bytes, and is taken as they arrive, so that announcing a large body reserves nothing. */
    Spool(Semaphore memoryRoom, Semaphore diskRoom) {
        this.memoryRoom = memoryRoom;
        this.diskRoom = diskRoom;
    }

    int size() {
        return inMemory + onDisk;
    }

    void add(byte[] bytes, int length) {
        if (file == null && inMemory + length <= SMALL && memoryRoom.tryAcquire(length)) {
            inMemory += length;
            memory.write(bytes, 0, length);
            return;
        }
        if (!diskRoom.tryAcquire(inMemory + length)) {
            throw Refusal.overloaded();
        }
        onDisk += inMemory + length;
        try {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile("cadastre-", ".body"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
                memory.writeTo(Channels.newOutputStream(file));
                leaveMemory();
            }
            Channels.newOutputStream(file).write(bytes, 0, length);
        } catch (IOException failure) {
            throw noRoom(failure);
        }
    }

    /** From the start. Closing the stream leaves the spool open. */
    InputStream read() throws IOException {
        if (file == null) {
            return new ByteArrayInputStream(memory.toByteArray());
        }
        return new BufferedInputStream(Channels.newInputStream(file.position(0))) {
            @Override
            public void close() {}
        };
    }

    static Refusal noRoom(IOException failure) {
        return new Refusal(
                Refusal.RETRY,
                "file-access",
                "The server's temporary folder cannot hold the body: " + FileErrors.reason(failure) + ".",
                "Send it again later, and have the server's disk space checked.");
    }

    @Override
    public void close() {
        leaveMemory();
        diskRoom.release(onDisk);
        onDisk = 0;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException failure) {
            // The file has no name, and nothing in it is still needed.
        }
    }

    private void leaveMemory() {
        memoryRoom.release(inMemory);
        inMemory = 0;
        memory = new ByteArrayOutputStream();
    }
}
