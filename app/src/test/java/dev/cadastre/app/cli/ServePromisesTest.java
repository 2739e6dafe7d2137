package dev.cadastre.app.cli;

import static dev.cadastre.app.cli.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.engines.parquet.ParquetRows;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServePromisesTest extends ServeAlertsTestBase {
    private static final Clock LATER = Clock.offset(Clock.systemUTC(), Duration.ofHours(2));

    @BeforeEach
    void onlyMonitor() {
        project.edit("cadastre.yaml", "check_every: 1s", "check_every: off");
    }

    @Test
    void aLateSourceIsOneAlertAndOneRecoveryAcrossRestarts() throws Exception {
        project.append(FILE, "freshness: 1h\n");
        project.append("governance/teams.yaml", "  team-bi: {contact: \"#bi\"}\n");
        project.write("governance/lake/gold/_defaults.yaml", "version: 1\nowner: team-bi\nfreshness: 1h\n");
        addRow(learners());
        for (String table : List.of("a", "b", "c", "d", "e")) {
            addRow(create(TableIdentifier.of("gold", table), "email"));
            project.write(
                    "pipelines/" + table + ".sql", "insert into gold." + table + " select email from crm.learners");
        }
        serve(LATER);
        eventually(() -> assertThat(crm.events()).containsExactly("promise broken"));
        assertThat(crm.text(0)).contains("lake:crm.learners (team-crm)", "5 tables downstream, of team-bi");
        assertThat(metrics()).contains(state("freshness", 2));

        server.close();
        serve(LATER);
        awaitRun("monitor");
        assertThat(crm.attempts).hasSize(1);

        server.close();
        serve();
        awaitRun("monitor");
        assertThat(crm.events()).containsExactly("promise broken", "promise recovered");
        assertThat(fallback.attempts).isEmpty();
        assertThat(metrics()).contains(state("freshness", 0));
    }

    @Test
    void anOutageOrAnInvalidFileIsNoRecovery() throws Exception {
        project.append(FILE, "quality: [{rule: row_count, min: 1}]\n");
        serve();
        eventually(() -> assertThat(crm.events()).containsExactly("promise broken"));

        project.edit("cadastre.yaml", "catalog.db", "absent.db");
        eventually(() -> assertThat(fallback.events()).containsExactly("source broken"));
        assertThat(metrics()).contains(state("quality", 1));
        project.edit("cadastre.yaml", "absent.db", "catalog.db");
        eventually(() -> assertThat(fallback.events()).containsExactly("source broken", "source recovered"));

        project.edit(FILE, "quality:", "qualty:");
        awaitRun("monitor");
        project.edit(FILE, "qualty:", "quality:");
        project.write("governance/lake/_defaults.yaml", "version: [\n");
        awaitRun("monitor");
        project.delete("governance/lake/_defaults.yaml");
        awaitRun("monitor");
        assertThat(crm.attempts).hasSize(1);

        addRow(learners());
        eventually(() -> assertThat(crm.events()).containsExactly("promise broken", "promise recovered"));
    }

    private static String state(String aspect, int value) {
        return "cadastre_promise_state{aspect=\"%s\",dataset=\"lake:crm.learners\",owner=\"team-crm\",tier=\"bronze\"} %d.0"
                .formatted(aspect, value);
    }

    private static void addRow(Table table) throws IOException {
        ParquetRows.append(table, List.of(GenericRecord.create(table.schema())));
    }
}
