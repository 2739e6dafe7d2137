package dev.cadastre.app.server.ingest;

import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.core.events.EventReader;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Receives one body. No thread waits for a slow sender: each piece is taken when it is there. */
final class Upload implements ReadListener {
    private static final Duration LONGEST = Duration.ofMinutes(2);

    private final long deadline = System.nanoTime() + LONGEST.toNanos();
    private final CompletableFuture<Spool> received = new CompletableFuture<>();
    private final ServletInputStream in;
    private final Spool spool;

    private Upload(ServletInputStream in, Spool spool) {
        this.in = in;
        this.spool = spool;
    }

    /** Whatever follows on the result runs on one of the server's threads. */
    static CompletableFuture<Spool> start(ServletInputStream in, Spool spool) {
        Upload upload = new Upload(in, spool);
        in.setReadListener(upload);
        return upload.received;
    }

    @Override
    public void onDataAvailable() {
        byte[] piece = new byte[8 << 10];
        try {
            while (!received.isDone() && in.isReady()) {
                int length = in.read(piece);
                if (length < 0) {
                    return;
                }
                if (spool.size() + length > EventReader.MAX_BYTES) {
                    throw Weight.tooLarge();
                }
                if (System.nanoTime() - deadline > 0) {
                    throw unfinished();
                }
                spool.add(piece, length);
            }
        } catch (Refusal refusal) {
            received.completeExceptionally(refusal);
        } catch (IOException failure) {
            onError(failure);
        }
    }

    @Override
    public void onAllDataRead() {
        received.complete(spool);
    }

    @Override
    public void onError(Throwable failure) {
        received.completeExceptionally(unfinished());
    }

    private static Refusal unfinished() {
        return new Refusal(
                408,
                "body-unfinished",
                "The body broke off, stalled, or took more than " + LONGEST.toMinutes() + " minutes.",
                "Send it again.");
    }
}
