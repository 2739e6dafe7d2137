package dev.cadastre.engines.files.stage;

import dev.cadastre.core.schema.Field;
import dev.cadastre.engines.duckdb.DuckSql;
import dev.cadastre.engines.duckdb.Scratch;
import dev.cadastre.engines.files.dataset.Part;
import dev.cadastre.engines.files.storage.FileStore;
import dev.cadastre.engines.files.storage.StoredFile;
import dev.cadastre.engines.quality.LocalTable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Lets DuckDB read Parquet files itself: in place if they are local, and else from copies. */
public record ParquetStage(FileStore store, Scratch scratch) {
    private static final int BLOCK = 8 << 20;

    public LocalTable.Staged stage(List<Part> parts, List<Field> fields) throws IOException {
        List<String> partitioned = fields.stream()
                .map(Field::name)
                .filter(name -> parts.stream().anyMatch(part -> part.partition().containsKey(name)))
                .toList();
        Set<Path> files = new LinkedHashSet<>();
        StringJoiner folders = new StringJoiner(", ");
        for (Part part : parts) {
            Path file = local(part.file(), files);
            StringJoiner values = new StringJoiner(", ", "(", ")").add(DuckSql.text(file));
            partitioned.stream()
                    .map(part.partition()::get)
                    .forEach(value -> values.add(value == null ? "NULL" : DuckSql.text(value)));
            folders.add(values.toString());
            files.add(file);
        }
        IntFunction<String> type = index -> DuckTypes.of(fields.get(index).type());
        String none = "SELECT " + DuckTypes.selectList(fields, index -> "NULL", type) + " WHERE false";
        // The first branch gives the columns that no file has.
        String stored = "SELECT "
                + fields.stream()
                        .map(field -> "NULL AS " + DuckSql.name(field.name()) + ", ")
                        .collect(Collectors.joining())
                + "'' AS cadastre_file WHERE false UNION ALL BY NAME FROM read_parquet(" + DuckSql.texts(files)
                + ", filename = 'cadastre_file', union_by_name = true, hive_partitioning = false, can_have_nan = true)";
        IntFunction<String> value = index -> {
            String own = "stored." + DuckSql.name(fields.get(index).name());
            int folder = partitioned.indexOf(fields.get(index).name());
            return folder < 0
                    ? own
                    : "coalesce(CAST(%s AS %3$s), CAST(folders.col%s AS %3$s))"
                            .formatted(own, folder + 1, type.apply(index));
        };
        String join = partitioned.isEmpty()
                ? ""
                : " JOIN (VALUES " + folders + ") AS folders ON folders.col0 = stored.cadastre_file";
        return new LocalTable.Staged(
                "SELECT " + DuckTypes.selectList(fields, value, type) + " FROM (" + stored + ") AS stored" + join,
                none,
                List.copyOf(files),
                Map.of());
    }

    /** A file that two links lead to is copied, since its path must tell its folder. */
    private Path local(StoredFile file, Set<Path> taken) throws IOException {
        String location = store.location(file.path());
        Path real = location.contains("://") ? null : Path.of(location).toRealPath();
        if (real != null && DuckSql.isLiteral(real) && !taken.contains(real)) {
            return real;
        }
        Path copy = scratch.newParquetFile();
        try (OutputStream out = Files.newOutputStream(copy)) {
            for (long offset = 0; offset < file.size(); offset += BLOCK) {
                out.write(store.read(file, offset, (int) Math.min(BLOCK, file.size() - offset)));
            }
        }
        return copy;
    }
}
