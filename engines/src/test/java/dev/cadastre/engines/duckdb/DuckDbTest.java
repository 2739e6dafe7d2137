package dev.cadastre.engines.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbTest {
    @Test
    void itOpensOnlyWhatItIsGivenAndCannotBeSetOtherwise(@TempDir Path folder) throws IOException {
        Path given = Files.writeString(folder.toRealPath().resolve("given.txt"), "a");
        Path other = Files.writeString(given.resolveSibling("other.txt"), "b");
        try (Scratch scratch = new Scratch();
                DuckDb database = new DuckDb(scratch, List.of(given), "256MB")) {
            assertThat(database.count("read_text(" + DuckSql.text(given) + ")")).isEqualTo(1);
            for (String sql :
                    List.of("FROM read_text(%s)", "COPY (SELECT 1) TO %s", "ATTACH %s", "LOAD %s", "INSTALL %s")) {
                assertThatThrownBy(() -> database.execute(sql.formatted(DuckSql.text(other))))
                        .as(sql)
                        .hasMessage("Permission Error");
            }
            assertThatThrownBy(() -> database.execute("SET autoload_known_extensions = true"))
                    .isInstanceOf(DuckDbException.class);
        }
        assertThat(other).hasContent("b");
    }

    @Test
    void aFailureQuotesNoValueAndTheFolderGoes() throws IOException {
        Scratch scratch = new Scratch();
        try (scratch;
                DuckDb database = new DuckDb(scratch, List.of(), "256MB")) {
            Files.writeString(scratch.newParquetFile(), "rows");
            assertThatThrownBy(() -> database.execute("SELECT x::INT FROM (VALUES ('marker')) t(x)"))
                    .hasMessage("Conversion Error")
                    .hasNoCause();
        }
        assertThat(scratch.folder()).doesNotExist();
    }

    @Test
    void aSecondStatementIsFoundAndASemicolonInTextIsNone() throws IOException {
        try (Scratch scratch = new Scratch();
                DuckDb database = new DuckDb(scratch, List.of(), "256MB")) {
            assertThat(database.isOneStatement("-- a; b\nCREATE TABLE t AS SELECT ';', $$;$$; -- c; d\n"))
                    .isTrue();
            assertThat(database.isOneStatement("CREATE TABLE t AS SELECT 1;")).isTrue();
            assertThat(database.isOneStatement("CREATE TABLE t AS SELECT ';'; DROP TABLE t"))
                    .isFalse();
            assertThat(database.isOneStatement("CREATE TABLE t AS SELECT 1; SELECT 2"))
                    .isFalse();
        }
    }
}
