package dev.cadastre.engines.run;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.pipeline.Pipeline;
import dev.cadastre.engines.duckdb.DuckDb;
import dev.cadastre.engines.duckdb.DuckDbException;
import dev.cadastre.engines.duckdb.Scratch;
import java.io.IOException;
import java.util.List;

/**
 * Explains why a statement failed. DuckDB's words may quote a row, so the statement is planned once more over tables
 * with no rows. What goes wrong there is told in full, and anything else only by its kind.
 */
final class QueryFailures {
    private QueryFailures() {}

    static CadastreException explain(DuckDbException failure, Stage stage, String memory) {
        Pipeline pipeline = stage.step().pipeline();
        if (failure.kind().equals("Out of Memory Error")) {
            return new CadastreException(
                    ErrorCode.USAGE,
                    pipeline.place() + ": DuckDB ran out of memory or of temporary space.",
                    "Give it more than " + memory + " with --memory, and check the temporary folder's disk.");
        }
        // A folder of its own, since the statement could read the rows that lie in the other.
        try (Scratch empty = new Scratch();
                DuckDb database = new DuckDb(empty, List.of(), memory)) {
            stage.withoutRows().setUp(database);
            database.execute("EXPLAIN " + pipeline.text());
        } catch (DuckDbException harmless) {
            if (harmless.kind().equals(failure.kind())) {
                Integer line = harmless.line();
                return new CadastreException(
                        ErrorCode.FILE_INVALID,
                        (line == null ? pipeline.place() : pipeline.place().atLine(line)) + ": "
                                + harmless.detailWithValues(),
                        "Correct the statement. It can read Iceberg tables, and no file, address or extension.");
            }
        } catch (IOException noRoom) {
            // The kind of error is still worth telling.
        }
        return new CadastreException(
                ErrorCode.USAGE,
                pipeline.place() + ": DuckDB failed on the rows (" + failure.kind()
                        + "). Its message may quote one, so it is not shown.",
                "Look for values that a cast, a function or the table's types cannot take. TRY_CAST and TRY turn those into NULL.");
    }
}
