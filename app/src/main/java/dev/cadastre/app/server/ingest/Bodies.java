package dev.cadastre.app.server.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.core.events.EventReader;
import dev.cadastre.core.text.Words;
import io.javalin.http.Context;
import jakarta.servlet.ServletInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Hands over requests' bodies, unzipped, with a bound on the bytes in the heap. A body gets its share only once it has
 * arrived whole, and small ones have a share of their own, so that neither slow nor large ones can hold them up.
 */
final class Bodies {
    private static final int ARRIVING_IN_MEMORY = 16 << 20;
    private static final int ARRIVING_ON_DISK = 2_000 << 20;
    private static final int NEGLIGIBLE = 16 << 10;
    private static final int MOST_SMALL = 128;
    private static final int MOST_LARGE = 32;
    private static final int SMALL_BYTES = 8 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    // An event takes several times the room of its text while it is read.
    private final int largeBytes = (int) Math.min(
            1 << 30, Math.max(EventReader.MAX_BYTES, Runtime.getRuntime().maxMemory() / 16));
    private final Semaphore memoryRoom = new Semaphore(ARRIVING_IN_MEMORY);
    private final Semaphore diskRoom = new Semaphore(ARRIVING_ON_DISK);
    private final Lane small = new Lane(new Semaphore(MOST_SMALL), new Semaphore(SMALL_BYTES, true));
    private final Lane large = new Lane(new Semaphore(MOST_LARGE), new Semaphore(largeBytes, true));

    /** What is done with a body. Its room is given back afterwards. */
    interface Use {
        void accept(byte[] body) throws InterruptedException;
    }

    /** The places bound the threads that wait, so that some are always left for queries. */
    private record Lane(Semaphore places, Semaphore bytes) {}

    long bytesInFlight() {
        return (long) ARRIVING_IN_MEMORY
                + SMALL_BYTES
                + largeBytes
                - memoryRoom.availablePermits()
                - small.bytes().availablePermits()
                - large.bytes().availablePermits();
    }

    void receive(Context request, Use use) throws IOException {
        if (request.req().getContentLengthLong() > EventReader.MAX_BYTES) {
            throw Weight.tooLarge();
        }
        boolean zipped = isZipped(request);
        ServletInputStream in = request.req().getInputStream();
        request.future(() -> {
            Spool spool = new Spool(memoryRoom, diskRoom);
            return Upload.start(in, spool)
                    .thenAccept(whole -> unpack(whole, zipped, use))
                    .whenComplete((nothing, failure) -> spool.close());
        });
    }

    private static boolean isZipped(Context request) {
        String encoding = requireNonNullElse(request.header("Content-Encoding"), "");
        return switch (encoding.strip().toLowerCase(Locale.ROOT)) {
            case "", "identity" -> false;
            case "gzip", "x-gzip" -> true;
            default ->
                throw new Refusal(
                        415,
                        "encoding-unsupported",
                        "The Content-Encoding " + Words.excerpt(encoding) + " is not supported.",
                        "Use gzip, or none.");
        };
    }

    private void unpack(Spool spool, boolean zipped, Use use) {
        try {
            Weight weight = weigh(spool, zipped);
            Lane lane = weight.share() <= Spool.SMALL ? small : large;
            enter(lane, weight.share());
            try {
                use.accept(content(spool, zipped, weight.size()));
            } finally {
                lane.bytes().release(weight.share());
                lane.places().release();
            }
        } catch (ZipException | EOFException broken) {
            throw new Refusal(
                    400,
                    "event-invalid",
                    "The body is not whole gzip, although Content-Encoding says so.",
                    "Zip it with gzip, or leave that header out.");
        } catch (IOException failure) {
            throw Spool.noRoom(failure);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw Refusal.overloaded();
        }
    }

    private static void enter(Lane lane, int size) throws InterruptedException {
        if (!lane.places().tryAcquire()) {
            throw Refusal.overloaded();
        }
        if (!lane.bytes().tryAcquire(size, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
            lane.places().release();
            throw Refusal.overloaded();
        }
    }

    private static InputStream open(Spool spool, boolean zipped) throws IOException {
        return zipped ? new GZIPInputStream(spool.read()) : spool.read();
    }

    /** Unzips and keeps nothing, since the size that gzip states is the sender's word. */
    private static Weight weigh(Spool spool, boolean zipped) throws IOException {
        if (!zipped && spool.size() <= NEGLIGIBLE) {
            return new Weight(spool.size(), spool.size());
        }
        try (InputStream in = open(spool, zipped)) {
            return Weight.of(in);
        }
    }

    private static byte[] content(Spool spool, boolean zipped, int size) throws IOException {
        try (InputStream in = open(spool, zipped)) {
            byte[] content = new byte[size];
            // In pieces, because a channel keeps a native buffer as large as its largest read for each thread.
            for (int start = 0; start < size; start += Spool.SMALL) {
                in.readNBytes(content, start, Math.min(Spool.SMALL, size - start));
            }
            return content;
        }
    }
}
