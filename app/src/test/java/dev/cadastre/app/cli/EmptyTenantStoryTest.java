package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Every job is green, and the revenue of one tenant is gone. On call, all that is known is the gold table's name. */
class EmptyTenantStoryTest extends RevenueTestBase {
    @Test
    void theGoldTablesNameLeadsToTheCauseItsOwnerAndThoseAffected() throws IOException {
        project.run("check").expect(0);
        project.run("monitor").expect(0);
        assertThat(verdict(project.json("trust", "gold.revenue").expect(0))).isEqualTo("rely");

        // The shop adds a field, and from then on names one tenant only there.
        orders.updateSchema().addColumn("tenant_ref", STRING).commit();
        deliver(order(null, 120, "acme"), order("globex", 80, null), order(null, 40, "acme"));
        runPipelines();
        assertThat(project.run("runs", "gold.revenue").expect(0).out())
                .contains("COMPLETE")
                .doesNotContain("FAIL");

        Result trust = project.json("trust", "gold.revenue").expect(1);
        assertThat(verdict(trust)).isEqualTo("do-not-rely");
        assertThat(answer(trust, "fresh")).startsWith("yes");
        assertThat(answer(trust, "quality")).startsWith("no").contains("acme").doesNotContain("globex");
        JsonNode cause = trust.list("upstream").get(0);
        assertThat(cause.get("cause").asBoolean()).isTrue();
        assertThat(cause.get("owner").asText()).isEqualTo("team-shop");
        assertThat(cause.get("contact").asText()).isEqualTo("#shop-oncall");
        assertThat(cause.get("evidence").asText()).contains("tenant_ref");

        assertThat(project.json("monitor", "gold.revenue").expect(1).sentences())
                .singleElement()
                .asString()
                .contains(GOLD + ":13", "acme", "lake:raw.orders", "tenant_ref", "team-shop");

        assertThat(project.run("impact", cause.get("dataset").asText())
                        .expect(0)
                        .out())
                .containsSubsequence("lake:gold.revenue", "lake:silver.orders")
                .contains("grafana:revenue", "notebook:churn", "#finance", "#data");

        project.edit(
                "pipelines/clean.sql",
                "SELECT tenant, cents FROM raw.orders WHERE tenant IS NOT NULL",
                "SELECT coalesce(tenant, tenant_ref) AS tenant, cents FROM raw.orders");
        project.append(
                RAW, "  - {id: 3, name: tenant_ref, classification: internal, description: The tenant's new key.}\n");
        runPipelines();
        project.run("monitor").expect(0);
        assertThat(verdict(project.json("trust", "gold.revenue").expect(0))).isEqualTo("rely");
    }
}
