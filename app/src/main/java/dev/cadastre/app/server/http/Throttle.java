package dev.cadastre.app.server.http;

import io.javalin.http.Handler;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Bounds how many slow requests are under way, so that they cannot take every thread or all the heap. */
public final class Throttle {
    private static final int MOST_WAITING = 32;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Semaphore admitted;
    private final Semaphore running;

    public Throttle(int mostRunning) {
        this.admitted = new Semaphore(mostRunning + MOST_WAITING);
        this.running = new Semaphore(mostRunning, true);
    }

    public Handler around(Handler handler) {
        return request -> {
            if (!admitted.tryAcquire()) {
                throw Refusal.overloaded();
            }
            try {
                if (!running.tryAcquire(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                    throw Refusal.overloaded();
                }
                try {
                    handler.handle(request);
                } finally {
                    running.release();
                }
            } finally {
                admitted.release();
            }
        };
    }
}
