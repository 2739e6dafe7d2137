package dev.cadastre.app.demo;

import dev.cadastre.engines.parquet.ParquetRows;
import dev.cadastre.sources.iceberg.LocalFileIO;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.Table;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** The tables that the demo's pipelines start from, as Parquet under a SQL catalog on SQLite. */
final class DemoLake {
    private static final long SEED = 1807;

    private DemoLake() {}

    static void write(Path lake) throws IOException {
        try (JdbcCatalog catalog = open(lake)) {
            for (DemoTable made : tables()) {
                if (!catalog.namespaceExists(made.name().namespace())) {
                    catalog.createNamespace(made.name().namespace());
                }
                Table table = catalog.createTable(made.name(), made.schema(), made.partitioning());
                ParquetRows.append(table, made.rows());
            }
        }
    }

    /** Must agree with the source in the example's cadastre.yaml. */
    static JdbcCatalog open(Path lake) {
        JdbcCatalog catalog = new JdbcCatalog(properties -> new LocalFileIO(), null, true);
        catalog.initialize(
                "default",
                Map.of(
                        CatalogProperties.URI,
                        "jdbc:sqlite:" + lake.resolve("catalog.db").toUri(),
                        CatalogProperties.WAREHOUSE_LOCATION,
                        lake.resolve("warehouse").toString(),
                        // The layout that can hold views too.
                        "jdbc.schema-version",
                        "V1"));
        return catalog;
    }

    static List<DemoTable> tables() {
        Dice dice = new Dice(SEED);
        DemoTable learners = CrmTables.learners(dice);
        DemoTable instructors = CrmTables.instructors(dice);
        DemoTable courses = LearningTables.courses(dice, instructors);
        DemoTable enrollments = LearningTables.enrollments(dice, learners, courses);
        DemoTable events = LearningTables.events(dice, enrollments);
        DemoTable reviews = LearningTables.reviews(dice, learners, enrollments);
        DemoTable payments = BillingTables.payments(dice, courses, enrollments);
        return List.of(
                learners,
                instructors,
                courses,
                enrollments,
                events,
                reviews,
                payments,
                SupportTables.tickets(dice, learners));
    }
}
