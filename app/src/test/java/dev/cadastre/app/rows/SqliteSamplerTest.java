package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Values;
import dev.cadastre.core.source.ObservedDataset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SqliteSamplerTest extends DatabaseSamplerContract {
    @Override
    String url() {
        return "jdbc:sqlite:" + folder.resolve("shop.db");
    }

    @Override
    String password() {
        return "unused-password";
    }

    @Override
    List<String> create(String table, Set<String> parts) {
        return List.of("CREATE TABLE " + table + " (id INTEGER PRIMARY KEY, part TEXT, note TEXT)");
    }

    @Test
    void fillsTheSampleThoughTheKeysAreFarApart() throws Exception {
        List<Line> lines = new ArrayList<>(lines(0, 5_000, "a"));
        lines.add(new Line(Long.MAX_VALUE, "z", null));
        lines.add(new Line(Long.MIN_VALUE, "z", null));
        write("sparse", lines);

        assertThat(texts(sample("sparse", 100, 1), "id")).hasSize(100).doesNotHaveDuplicates();
    }

    @Test
    void leavesOutAColumnThatHasGone() throws Exception {
        execute("CREATE TABLE `a \"b``` (`x\"; --` TEXT, gone TEXT)", "INSERT INTO `a \"b``` VALUES ('kept', 'lost')");
        ObservedDataset dataset = observe("a \"b`");
        execute("ALTER TABLE `a \"b``` DROP COLUMN gone");

        Sample sample = sample(dataset, 10, 1);

        assertThat(sample.columns().values()).map(Values::texts).containsExactly(List.of("kept"));
        assertThat(sample.extent()).isEqualTo("1 column could not be read");
    }

    @Test
    void stopsAViewThatNeverEnds() throws Exception {
        execute(
                "CREATE VIEW endless AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i < 0");
        timeoutSeconds = 1;

        assertThatThrownBy(() -> sample("endless", 10, 1)).hasMessageContaining("did not answer within 1 second");
    }
}
