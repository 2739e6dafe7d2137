package dev.cadastre.core.text;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the file system's failures into words. */
public final class FileErrors {
    /** Marks a project's file that the system would not hand over, whatever it holds. */
    public static final String REMEDY_IF_UNREADABLE = "Check it and its permissions.";

    private FileErrors() {}

    public static CadastreException cannot(String action, Path file, IOException failure) {
        return new CadastreException(
                ErrorCode.FILE_ACCESS,
                "Could not " + action + " " + file + ": " + reason(failure) + ".",
                isFull(failure)
                        ? "Make room on that disk, then run the command again."
                        : failure instanceof NoSuchFileException
                                ? "Check the path, then run the command again."
                                : "Check the path, its permissions and the free disk space, then run the command again.",
                failure);
    }

    /** SQLite's driver says no more than this when it cannot unpack its native library. Null for any other failure. */
    public static @Nullable CadastreException ofUnloadedSqlite(ErrorCode code, Exception failure) {
        return "Error opening connection".equals(failure.getMessage())
                ? new CadastreException(
                        code,
                        "SQLite's library could not be unpacked into the temporary folder and loaded from there.",
                        "Make room in " + System.getProperty("java.io.tmpdir")
                                + ", or name another folder, from which programs may run, with CADASTRE_JAVA_OPTS=-Djava.io.tmpdir=DIR.")
                : null;
    }

    /** Java has no class for this, so it goes by the system's words, on Unix and on Windows. */
    public static boolean isFull(Throwable failure) {
        String said = String.valueOf(failure.getMessage());
        return Stream.of("No space left on device", "quota exceeded", "not enough space on the disk")
                .anyMatch(said::contains);
    }

    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "it does not exist";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "another file is in the way";
        }
        if (failure instanceof FileSystemLoopException) {
            return "its links form a loop";
        }
        String reason = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return reason == null ? failure.getClass().getSimpleName() : reason;
    }
}
