package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;

/** What an export's {@code --output} names. */
final class OutputFile {
    private OutputFile() {}

    /** An export is renamed into place, which would replace a device or a pipe, and not write to it. */
    static void requirePlain(Path file, String remedy) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new CadastreException(ErrorCode.USAGE, file + " is not a plain file.", remedy);
        }
    }
}
