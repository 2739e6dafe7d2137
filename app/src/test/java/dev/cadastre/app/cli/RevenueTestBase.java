package dev.cadastre.app.cli;

import static org.apache.iceberg.types.Types.NestedField.optional;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.engines.parquet.ParquetRows;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;

/** Three teams' tables: raw orders, a pipeline that cleans them, and one that sums them into gold. */
abstract class RevenueTestBase extends LakeTestBase {
    static final String RAW = "governance/lake/raw/orders.yaml";
    static final String GOLD = "governance/lake/gold/revenue.yaml";

    Table orders;

    @BeforeEach
    void buildRevenue() throws IOException {
        project.edit("cadastre.yaml", "type: sql,", "type: sql, warehouse: warehouse,");
        project.append("governance/teams.yaml", """
                  team-shop: {contact: "#shop-oncall"}
                  team-data: {contact: "#data"}
                  team-finance: {contact: "#finance"}
                """);
        orders = catalog.createTable(
                TableIdentifier.of("raw", "orders"),
                new Schema(optional(1, "tenant", STRING), optional(2, "cents", Types.IntegerType.get())));
        deliver(order("acme", 100), order("acme", 250), order("globex", 70));
        project.write(RAW, """
                version: 1
                owner: team-shop
                domain: sales
                description: Today's orders, as the shop sends them.
                columns:
                  - {id: 1, name: tenant, classification: internal, description: Whose shop it is.}
                  - {id: 2, name: cents, classification: internal, description: The price.}
                """);
        project.write(
                "pipelines/clean.sql",
                "CREATE OR REPLACE TABLE silver.orders AS SELECT tenant, cents FROM raw.orders WHERE tenant IS NOT NULL");
        project.write("governance/lake/silver/orders.yaml", """
                version: 1
                owner: team-data
                domain: sales
                tier: silver
                identity: name
                description: The orders that have a tenant.
                consumers: ["notebook:churn"]
                columns:
                  - {name: tenant, classification: internal, description: Whose shop it is.}
                  - {name: cents, classification: internal, description: The price.}
                """);
        project.write(
                "pipelines/revenue.sql",
                "CREATE OR REPLACE TABLE gold.revenue AS SELECT tenant, sum(cents)::bigint AS cents FROM silver.orders GROUP BY 1");
        project.write(GOLD, """
                version: 1
                owner: team-finance
                domain: sales
                tier: gold
                identity: name
                description: Today's revenue of each tenant.
                grain: tenant
                timezone: Europe/Paris
                freshness: 1d
                upstream: [lake:silver.orders]
                consumers: ["grafana:revenue"]
                quality:
                  - {rule: row_count, min: 1, group_by: tenant}
                columns:
                  - {name: tenant, classification: internal, description: Whose shop it is.}
                  - {name: cents, classification: internal, description: The sum of the prices.}
                """);
        runPipelines();
    }

    /** Snapshots are dated by the real clock, so the commands' clock follows it. */
    void runPipelines() {
        project.now = Instant.now();
        project.run("run").expect(0);
        project.now = Instant.now();
        project.run("scan").expect(0);
    }

    /** Replaces the orders. */
    void deliver(Record... rows) throws IOException {
        orders.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
        ParquetRows.append(orders, List.of(rows));
    }

    Record order(Object... values) {
        Record row = GenericRecord.create(orders.schema());
        for (int position = 0; position < values.length; position++) {
            row.set(position, values[position]);
        }
        return row;
    }

    /** One answer of `trust`, as its reply and then its evidence. */
    static String answer(Result trust, String question) {
        JsonNode found = trust.list("questions").stream()
                .filter(each -> each.get("id").asText().equals(question))
                .findFirst()
                .orElseThrow();
        StringBuilder text = new StringBuilder(found.get("answer").asText() + ":");
        found.get("evidence").forEach(sentence -> text.append(' ').append(sentence.asText()));
        return text.toString();
    }

    static String verdict(Result trust) {
        return trust.json().get("verdict").asText();
    }
}
