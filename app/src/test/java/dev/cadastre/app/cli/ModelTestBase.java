package dev.cadastre.app.cli;

import dev.cadastre.engines.parquet.ParquetRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.AfterEach;

/** The lake, with a model beside it. */
abstract class ModelTestBase extends PipelineTestBase {
    final FakeModel model = new FakeModel();

    @AfterEach
    void stopModel() {
        model.close();
    }

    void useModel(String... moreKeys) {
        project.append(
                "cadastre.yaml",
                "model: {url: \"" + model.url() + "\", name: fake, " + String.join(", ", moreKeys) + "}\n");
    }

    /** Makes crm.leads, with no file and with 20 rows. Each value is made from its column's name and its row's number. */
    Table leads(BiFunction<String, Integer, String> value, String... columns) throws IOException {
        Table table = create(TableIdentifier.of("crm", "leads"), columns);
        List<Record> rows = new ArrayList<>();
        for (int number = 0; number < 20; number++) {
            Record row = GenericRecord.create(table.schema());
            for (String column : columns) {
                row.setField(column, value.apply(column, number));
            }
            rows.add(row);
        }
        ParquetRows.append(table, rows);
        return table;
    }

    Table leads(String... columns) throws IOException {
        return leads((column, row) -> column.equals("contact") ? "person" + row + "@mail.org" : "k" + row % 3, columns);
    }

    Result draft(String... arguments) {
        return project.json(Stream.concat(Stream.of("draft", "--unmeasured"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** Each drafted column as its name and some of its fields. */
    static List<String> columns(Result result, String... fields) {
        return result.list("columns").stream()
                .map(column -> Stream.concat(Stream.of("column"), Stream.of(fields))
                        .map(field -> column.required(field).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
