package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class TrustTest extends RevenueTestBase {
    private Result trust(int status) {
        return project.json("trust", "gold.revenue").expect(status);
    }

    @Test
    void silverAndPersonalDataAreCautions() {
        project.edit(GOLD, "tier: gold", "tier: silver");
        project.edit(GOLD, "name: tenant, classification: internal", "name: tenant, classification: personal");

        Result trust = trust(0);

        assertThat(verdict(trust)).isEqualTo("caution");
        assertThat(answer(trust, "gold")).isEqualTo("caution: Its tier is silver.");
        assertThat(answer(trust, "personal_data")).isEqualTo("caution: Personal: tenant.");
    }

    @Test
    void aTiersPromiseOfFreshnessCounts() {
        project.edit(GOLD, "freshness: 1d\n", "");
        project.append("cadastre.yaml", "tiers: {gold: {freshness: 1d}}\n");
        assertThat(answer(trust(0), "fresh")).startsWith("yes:");

        project.now = project.now.plus(Duration.ofDays(2));
        assertThat(answer(trust(1), "fresh")).startsWith("no:");
    }

    @Test
    void anyOneNoIsEnough() {
        String sound = project.read(GOLD);
        List<List<String>> faults = List.of(
                List.of("tier: gold", "tier: bronze", "gold", "bronze"),
                List.of(
                        "tier: gold",
                        "tier: gold\ndeprecated: {since: 2020-01-01, replaced_by: lake:silver.orders}",
                        "gold",
                        "Use lake:silver.orders"),
                List.of("owner: team-finance", "owner: team-gone", "owner", "not in teams.yaml"),
                List.of("min: 1,", "min: 2,", "quality", "row_count"),
                List.of("[lake:silver.orders]", "[lake:crm.learners]", "producer", "from lake:silver.orders"),
                List.of("grain: tenant\n", "", "meaning", "no `grain`"));
        for (List<String> fault : faults) {
            project.write(GOLD, sound);
            project.edit(GOLD, fault.get(0), fault.get(1));

            Result trust = trust(1);

            assertThat(answer(trust, fault.get(2))).startsWith("no:").contains(fault.get(3));
            assertThat(trust.json().get("summary").asText()).startsWith("Do not rely on lake:gold.revenue: 1 no");
        }
    }

    @Test
    void aTimeZoneIsAskedOnlyOfATableWithTimes() {
        project.edit(GOLD, "timezone: Europe/Paris\n", "");
        assertThat(answer(trust(0), "meaning")).startsWith("yes:");

        catalog.loadTable(TableIdentifier.of("gold", "revenue"))
                .updateSchema()
                .addColumn("day", Types.DateType.get())
                .commit();

        assertThat(answer(trust(1), "meaning")).startsWith("no:").contains("no `timezone`");
    }

    @Test
    void aLateTableIsNotToBeReliedOn() {
        project.now = project.now.plus(Duration.ofDays(2));

        assertThat(answer(trust(1), "fresh")).startsWith("no:");
    }

    @Test
    void twoUnknownsAreACautionAndThreeAreTooMany() {
        project.edit(GOLD, "freshness: 1d\n", "");
        project.edit(
                GOLD, "name: cents, classification: internal", "name: cents, pending: true, classification: internal");
        assertThat(trust(0).json().get("summary").asText()).endsWith("with care: 2 unknown.");

        project.edit(GOLD, "upstream: [lake:silver.orders]\n", "");
        project.delete("pipelines/revenue.sql");

        assertThat(trust(1).json().get("summary").asText()).isEqualTo("Do not rely on lake:gold.revenue: 3 unknown.");
    }

    @Test
    void personalDataThatFlowsIntoAnInternalColumnIsNotPassedOver() {
        project.edit(RAW, "name: tenant, classification: internal", "name: tenant, classification: personal");

        assertThat(answer(trust(0), "personal_data")).startsWith("unknown: tenant:");
    }

    @Test
    void aBrokenPromiseUpstreamShowsBeforeTheTableItselfSuffers() {
        project.append(RAW, "quality: [{rule: row_count, min: 100}]\n");

        Result trust = project.run("trust", "gold.revenue").expect(0);

        assertThat(trust.out())
                .contains("with care: trouble upstream", "Broken upstream: lake:raw.orders (team-shop, #shop-oncall)");
    }

    @Test
    void whatIsGoneOrInvalidIsNeverVouchedFor() {
        project.append(GOLD, "freshnes: 1h\n");
        assertThat(verdict(trust(1))).isEqualTo("do-not-rely");
        assertThat(trust(1).codes()).containsExactly("file-invalid");
        project.edit(GOLD, "freshnes: 1h\n", "");

        catalog.dropTable(TableIdentifier.of("gold", "revenue"), false);
        assertThat(trust(1).json().get("summary").asText()).contains("its source does not have it");

        assertThat(project.run("trust", "gold.revenu").expect(2).err()).contains("Did you mean gold.revenue?");
    }

    @Test
    void aSourceThatIsDownLeavesTheAnswerIncomplete() {
        project.edit("cadastre.yaml", "catalog.db", "absent.db");

        Result trust = trust(2);

        assertThat(verdict(trust)).isEqualTo("do-not-rely");
        assertThat(answer(trust, "owner")).startsWith("yes:");
        assertThat(answer(trust, "fresh")).startsWith("unknown:");
    }
}
