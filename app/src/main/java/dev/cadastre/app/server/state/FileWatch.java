package dev.cadastre.app.server.state;

import dev.cadastre.core.text.Hashes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices changes below some paths by asking the file system, which works where notifications do not: on network
 * drives, and through a link that is pointed elsewhere. A look costs one call for each folder, which shows what git and
 * most editors do, and a bounded number for the files, in turn, which shows a write in place.
 */
final class FileWatch {
    private static final int FILES_PER_LOOK = 1_000;
    private static final int LARGEST_HASHED = 16 << 20;
    private static final Duration QUIET = Duration.ofMillis(150);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
    private static final Stamp ABSENT = new Stamp(null, 0, -1);

    private final Path folder;
    private final List<Path> roots;
    private Listing seen;
    private boolean answered = true;
    private int nextFile;
    private @Nullable Retry retry;

    private record Retry(long from, Duration pause) {
        Retry next() {
            Duration longer = pause.multipliedBy(2).plusSeconds(1);
            return new Retry(System.nanoTime(), longer.compareTo(LONGEST_PAUSE) < 0 ? longer : LONGEST_PAUSE);
        }

        boolean isDue() {
            return System.nanoTime() - from >= pause.toNanos();
        }
    }

    private record Stamp(@Nullable Object identity, long modified, long size) {
        static Stamp of(BasicFileAttributes file) {
            return new Stamp(file.fileKey(), file.lastModifiedTime().to(TimeUnit.NANOSECONDS), file.size());
        }
    }

    private record Entry(Path path, Stamp stamp) {
        static Entry of(Path path) {
            try {
                return new Entry(path, Stamp.of(Files.readAttributes(path, BasicFileAttributes.class)));
            } catch (IOException unreadable) {
                return new Entry(path, ABSENT);
            }
        }

        boolean hasChanged() {
            return !equals(of(path));
        }
    }

    private record Listing(List<Entry> folders, List<Entry> files) {}

    /** Takes the files as they are now for unchanged, so it is made before they are first read. */
    FileWatch(Path folder, List<String> names) {
        this.folder = folder;
        this.roots = names.stream().map(folder::resolve).toList();
        this.seen = list();
    }

    /**
     * Reads the files if they have changed and come to rest. What was read while they moved is thrown away. A reading
     * that throws or is hindered is tried again, and a hindered one is returned only once for each change.
     */
    <T> Optional<T> readIfChanged(Supplier<T> read, Predicate<T> isHindered) throws InterruptedException {
        boolean changed = looksChanged();
        if (!changed && (retry == null || !retry.isDue())) {
            return Optional.empty();
        }
        Listing now = list();
        Thread.sleep(QUIET.toMillis());
        if (!isCurrent(now)) {
            return Optional.empty();
        }
        if (changed || !now.equals(seen)) {
            seen = now;
            answered = false;
            retry = null;
        }
        boolean hindered = true;
        try {
            T content = read.get();
            hindered = isHindered.test(content);
            if (!isCurrent(now) || (hindered && answered)) {
                return Optional.empty();
            }
            answered = true;
            return Optional.of(content);
        } finally {
            if (hindered) {
                tryAgain();
            } else {
                retry = null;
            }
        }
    }

    /** Ever less often, since what hindered the last reading may pass without any change that a look would see. */
    void tryAgain() {
        retry = retry == null ? new Retry(System.nanoTime(), Duration.ZERO) : retry.next();
    }

    /** Of the files' names and contents as they are now, and the same in any folder. Any thread may ask. */
    String digest() {
        // A sum, since folders list their files in no fixed order.
        long sum = 0;
        for (Entry file : list().files()) {
            sum += ByteBuffer.wrap(Hashes.of(folder.relativize(file.path()) + "\n" + content(file.path())))
                    .getLong();
        }
        return HexFormat.of().toHexDigits(sum);
    }

    private static String content(Path file) {
        try {
            return Files.isRegularFile(file) && Files.size(file) <= LARGEST_HASHED
                    ? Files.readString(file, StandardCharsets.ISO_8859_1)
                    : "";
        } catch (IOException unreadable) {
            return "";
        }
    }

    /** Once a change is seen, every look sees it again, until it has been read. */
    private boolean looksChanged() {
        if (seen.folders().stream().anyMatch(Entry::hasChanged)) {
            return true;
        }
        List<Entry> files = seen.files();
        for (int looked = 0; looked < Math.min(FILES_PER_LOOK, files.size()); looked++) {
            nextFile %= files.size();
            if (files.get(nextFile).hasChanged()) {
                return true;
            }
            nextFile++;
        }
        return false;
    }

    private static boolean isCurrent(Listing listing) {
        return Stream.concat(listing.folders().stream(), listing.files().stream())
                .noneMatch(Entry::hasChanged);
    }

    private Listing list() {
        Listing listing = new Listing(new ArrayList<>(), new ArrayList<>());
        SimpleFileVisitor<Path> visitor = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                if (isHidden(inner)) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                listing.folders().add(new Entry(inner, Stamp.of(attributes)));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!isHidden(file)) {
                    listing.files()
                            .add(attributes.isSymbolicLink() ? Entry.of(file) : new Entry(file, Stamp.of(attributes)));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                listing.files().add(Entry.of(file));
                return FileVisitResult.CONTINUE;
            }
        };
        for (Path root : roots) {
            // With the folders, so that every look covers it, whatever it is.
            listing.folders().add(Entry.of(root));
            try {
                Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        return listing;
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }
}
