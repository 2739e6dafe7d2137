package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.source.ObservedDataset;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MariadbSamplerIT extends DatabaseSamplerContract {
    String server() {
        return "jdbc:mariadb://" + setting("MARIADB_ADDRESS") + "/";
    }

    String options() {
        return "";
    }

    @BeforeEach
    void createDatabase() throws SQLException {
        try (Connection connection = DriverManager.getConnection(server() + options(), user, password());
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + database + " CHARACTER SET utf8mb4");
        }
    }

    @Override
    String url() {
        return server() + database + options();
    }

    @Override
    List<String> create(String table, Set<String> parts) {
        return List.of("CREATE TABLE " + table + " (id bigint PRIMARY KEY, part text, note mediumtext)");
    }

    @Test
    void spellsEachType() throws Exception {
        execute(
                "SET sql_mode = ''",
                "CREATE TABLE `a``b?` (`c``d` datetime, zero date, flag tinyint(1), bits bit(4), big double, bytes blob, kind enum('x y'), place point, doc json)",
                "INSERT INTO `a``b?` VALUES ('2026-01-02 03:04:05', '0000-00-00', 7, 5, 4.111111111111111e15, 'é', 'x y', POINT(1, 2), '{\"k\": 1}')");

        assertThat(shown("a`b?"))
                .containsExactly(
                        "c`d=[2026-01-02T03:04:05]",
                        "zero=[0000-00-00]",
                        "flag=[7]",
                        "bits=[5]",
                        "big=[4111111111111111]",
                        "bytes=[é]",
                        "kind=[x y]",
                        "place=[POINT(1 2)]",
                        "doc=[{\"k\": 1}]");
    }

    @Test
    void findsASmallPartitionOfATableWithoutAKey() throws Exception {
        write(
                "base",
                Stream.concat(lines(0, 5_000, "a").stream(), lines(5_000, 5_005, "z").stream())
                        .toList());
        execute(
                "CREATE TABLE parted (id bigint, part text, note text) PARTITION BY RANGE (id) (PARTITION old VALUES LESS THAN (5000), PARTITION `new one` VALUES LESS THAN MAXVALUE)",
                "INSERT INTO parted SELECT * FROM base");

        Sample sample = sample("parted", 100, 1);

        assertThat(texts(sample, "part")).hasSize(100).contains("z");
        assertThat(sample.extent()).isEqualTo("2 of 2 partitions; only the first 1,000 rows");
    }

    @Test
    void leavesOutAColumnThatMayNotBeRead() throws Exception {
        write("guarded", lines(0, 500, "a"));
        ObservedDataset dataset = observe("guarded");
        execute(
                "CREATE USER " + database + " IDENTIFIED BY '" + password() + "'",
                "GRANT SELECT (part, note) ON guarded TO " + database);
        user = database;

        Sample sample = sample(dataset, 10, 1);

        assertThat(sample.columns()).containsOnlyKeys(ColumnPath.of("part"), ColumnPath.of("note"));
        assertThat(sample.extent()).isEqualTo("only the first 100 rows; 1 column could not be read");
    }
}
