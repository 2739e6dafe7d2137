package dev.cadastre.engines.duckdb;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A temporary folder with a lock that ends with its process, so that the next process can remove what a killed one
 * left. A process ID would not do, since containers can share a temporary folder.
 */
final class HeldFolder {
    private static final String PREFIX = "cadastre-rows-";
    private static final String LOCK = "lock";
    private static final Set<Path> SWEPT = new HashSet<>();

    private final Path home;
    private final Path path;
    private final FileChannel lock;

    /** The lock lies beside the rows, since a statement may open any file among them, and closing it would unlock it. */
    private HeldFolder(Path home) throws IOException {
        this.home = home;
        path = Files.createTempDirectory(home, "rows");
        Path claim = home.resolve("claim");
        lock = FileChannel.open(claim, CREATE_NEW, WRITE);
        try {
            // It gets its name only once it is held, or another process could take the folder for abandoned.
            if (lock.tryLock() != null) {
                Files.move(claim, home.resolve(LOCK));
            }
        } catch (IOException noLocksHere) {
            // The folder works all the same, and no other process will touch it.
        }
    }

    static HeldFolder in(Path temporary) throws IOException {
        Path parent = temporary.toRealPath();
        Path home = Files.createTempDirectory(parent, PREFIX);
        try {
            sweepOnce(parent, home);
            return new HeldFolder(home);
        } catch (IOException failure) {
            delete(home);
            throw failure;
        }
    }

    Path path() {
        return path;
    }

    synchronized void remove() {
        try {
            lock.close();
        } catch (IOException unlockedAnyway) {
            // Nothing was written to it.
        }
        delete(home);
    }

    /** Only before this process holds a lock there, since trying one of its own would release it. */
    private static synchronized void sweepOnce(Path parent, Path own) {
        if (!SWEPT.add(parent)) {
            return;
        }
        try (DirectoryStream<Path> homes = Files.newDirectoryStream(parent, PREFIX + "*")) {
            UserPrincipal user = Files.getOwner(own);
            for (Path home : homes) {
                if (isAbandoned(home, user)) {
                    delete(home);
                }
            }
        } catch (IOException | DirectoryIteratorException unlisted) {
            // Leftovers are no reason to fail this command.
        }
    }

    private static boolean isAbandoned(Path home, UserPrincipal user) {
        try {
            if (!Files.isDirectory(home, NOFOLLOW_LINKS) || !user.equals(Files.getOwner(home, NOFOLLOW_LINKS))) {
                return false;
            }
            try (FileChannel lock = FileChannel.open(home.resolve(LOCK), WRITE, NOFOLLOW_LINKS)) {
                return lock.tryLock() != null;
            }
        } catch (IOException withoutLock) {
            return false;
        }
    }

    /** By the order of their names the rows go before the lock, so a removal that is cut short is taken up again. */
    private static void delete(Path home) {
        // At shutdown, a query may still be making and deleting files.
        for (int attempt = 0; attempt < 10 && Files.exists(home); attempt++) {
            try (Stream<Path> paths = Files.walk(home)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(path);
                }
            } catch (IOException | UncheckedIOException changing) {
                // The next attempt sees what is left.
            }
        }
    }
}
