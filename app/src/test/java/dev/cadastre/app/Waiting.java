package dev.cadastre.app;

import java.util.concurrent.TimeUnit;

public final class Waiting {
    private Waiting() {}

    /** Tries until the assertions hold. The limit only keeps a failure from hanging. */
    public static void eventually(Runnable assertions) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(40);
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notYet;
                }
                Thread.sleep(40);
            }
        }
    }
}
