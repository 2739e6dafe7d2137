package dev.cadastre.engines.iceberg;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.sources.iceberg.catalog.Causes;
import java.io.EOFException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.zip.ZipException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.parquet.hadoop.BadConfigurationException;
import org.apache.parquet.io.ParquetDecodingException;

/** Explains a failure among rows. A library's message may quote a value, and so may a data file's path. */
public final class RowFailures {
    private RowFailures() {}

    /** The action is the words that follow "Cannot". */
    public static CadastreException explain(String action, ErrorCode code, Throwable failure) {
        if (failure instanceof CadastreException explained) {
            return explained;
        }
        String reason = "it failed with " + failure.getClass().getSimpleName();
        String remedy = "Check that the table's storage can be reached, and that this user has the rights for it.";
        if (Causes.find(failure, NotFoundException.class).isPresent()
                || Causes.find(failure, NoSuchFileException.class).isPresent()) {
            reason = "one of its files does not exist";
            remedy = "Try again if the table was just changed. Otherwise restore the file or mount its storage.";
        } else if (Causes.find(failure, AccessDeniedException.class).isPresent()) {
            reason = "permission denied";
        } else if (Causes.find(failure, BadConfigurationException.class).isPresent()) {
            reason = "a file has a compression that Cadastre cannot unpack, such as Brotli or LZO";
            remedy = "Write it with Zstandard, Snappy or gzip, or leave the dataset out with exclude.";
        } else if (Causes.find(failure, ParquetDecodingException.class).isPresent()
                || Causes.find(failure, EOFException.class).isPresent()
                || Causes.find(failure, ZipException.class).isPresent()) {
            reason = "a file is damaged or unfinished";
            remedy = "Wait for its writer to finish, or check that another program can read it.";
        } else if (Causes.describe(failure).endsWith("No space left on device")) {
            reason = "a disk is full";
            remedy = "Make room, or move the temporary files with CADASTRE_JAVA_OPTS=-Djava.io.tmpdir=DIR.";
        }
        CadastreException safe = new CadastreException(code, "Cannot " + action + ": " + reason + ".", remedy);
        safe.setStackTrace(failure.getStackTrace());
        return safe;
    }
}
