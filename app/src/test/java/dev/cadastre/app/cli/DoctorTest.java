package dev.cadastre.app.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.Test;

class DoctorTest extends ModelTestBase {
    private static final String SETTINGS = "cadastre.yaml";

    @Test
    void aSoundProjectPassesAndIsLeftAsItWas() throws IOException {
        leads("contact");
        useModel();
        model.names = List.of("fake:latest");
        project.append(SETTINGS, "draft: {instructions: Our codename is Zebra.}\n");
        project.git("init", "--quiet");
        Map<Path, Long> before = files();

        Result result = project.json("doctor").expect(0);

        assertThat(result.list("checks"))
                .allMatch(line -> line.get("status").asText().equals("ok"), result.out());
        assertThat(result.out())
                .contains("It lists 2 datasets.", "A row of lake:crm.leads can be read.", "The server offers fake.")
                .doesNotContain("@mail.org");
        assertThat(files()).isEqualTo(before);
        assertThat(model.requests).singleElement().asString().doesNotContain("Zebra", "crm", "learners");
    }

    @Test
    void everyMissingVariableIsNamedOnceAndNoSecretIsPrinted() {
        project.append(SETTINGS, """
                  shop: {kind: jdbc, url: "jdbc:postgresql://127.0.0.1:1/shop", user: a, password: hunter2-in-file}
                  other: {kind: jdbc, url: "jdbc:postgresql://${HOST}/${BASE}"}
                store: {url: "jdbc:postgresql://127.0.0.1:1/db?password=${STORE_PASSWORD}"}
                """);
        project.environment.putAll(Map.of("STORE_PASSWORD", "hunter2-in-variable", "BASE", ""));

        Result result = project.run("doctor").expect(1);

        assertThat(result.out())
                .containsOnlyOnce("HOST, which is not set")
                .containsOnlyOnce("The store in PostgreSQL cannot be used")
                .contains("BASE, which is empty", "sources.shop.password holds a secret", "It lists 1 dataset.");
        assertThat(result.out() + result.err()).doesNotContain("hunter2");
    }

    @Test
    void aWrongCatalogAndOneThatOnlyLooksEmptyFail() {
        project.edit(SETTINGS, "kind: iceberg", "kind: iceberg\n    catalog: prod");
        assertThat(lines("source lake")).singleElement().asString().contains("failed listing", "it has: default");

        project.edit(SETTINGS, "catalog: prod", "catalog: default");
        catalog.createNamespace(Namespace.of("empty"));
        catalog.dropTable(LEARNERS, false);
        assertThat(lines("source lake")).singleElement().asString().contains("failed listing", "none of the 1");
    }

    @Test
    void patternsThatMatchNothingAreNamed() {
        create(TableIdentifier.of("tmp", "scratch"), "a");
        project.append(SETTINGS, "    include: [\"crm.*\", \"CRM.*\"]\n    exclude: [\"tmp.*\", tmp, \"old.*\"]\n");

        assertThat(lines("source lake"))
                .filteredOn(line -> line.startsWith("warning patterns"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("include pattern CRM.*"),
                        line -> assertThat(line).contains("exclude pattern tmp ", "Write tmp.*"),
                        line -> assertThat(line).contains("exclude pattern old.*"));
    }

    @Test
    void aLostDataFileWarnsAndLostMetadataFails() throws IOException {
        Table leads = leads("contact");
        for (Path file : files().keySet()) {
            if (file.toString().endsWith(".parquet")) {
                Files.delete(file);
            }
        }
        assertThat(lines("source lake")).anyMatch(line -> line.startsWith("warning rows"));

        Files.delete(metadataFile(leads));
        assertThat(lines("source lake")).anyMatch(line -> line.startsWith("failed metadata lake:crm.leads"));
    }

    @Test
    void aSilentServerIsGivenUpOn() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            project.append(
                    SETTINGS,
                    "model: {url: \"http://127.0.0.1:" + silent.getLocalPort() + "/v1\", name: m, timeout: 1h}\n");

            assertThat(project.run("doctor", "--timeout", "1s").expect(1).out())
                    .contains("model\n  failed   It gave no answer within 1s.");
        }
    }

    @Test
    void aModelThatIsNotListedOrAnswersInProseIsNamed() {
        useModel();
        model.names = List.of("other");
        model.script = evidence -> "It is a time.";

        assertThat(lines("model"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("warning name", "it lists: other"),
                        line -> assertThat(line).contains("failed answer", "not one JSON object"));
    }

    @Test
    void aliasesAreHeldAgainstTheEventsAndTheSuggestedOneMends() {
        project.run("scan").expect(0);
        project.write("e.json", Api.event(UUID.randomUUID(), "hive.crm.learners", "elsewhere.copy"));
        project.run("events", "load", "e.json").expect(0);
        project.append(SETTINGS, """
                    aliases:
                      - {namespace: "spark://old"}
                      - {namespace: "trino://access-only:8080", prefix: iceberg.}
                      - {namespace: "trino://access-only:8080", prefix: Iceberg}
                """);
        String cure = "{namespace: \"wh\", prefix: \"hive.\"}";

        assertThat(lines("aliases"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("warning overlap", "twice"),
                        line -> assertThat(line).contains("warning unused", "spark://old"),
                        line -> assertThat(line).contains("warning events", cure + " to sources.lake.aliases"));

        project.append(SETTINGS, "      - " + cure + "\n");
        project.append(SETTINGS, "  dbt: {kind: dbt, aliases: [{namespace: \"spark://old\", prefix: crm.}]}\n");
        assertThat(lines("aliases"))
                .anyMatch(line -> line.startsWith("ok events No alias is missing"))
                .anyMatch(line -> line.contains("of dbt also covers the name of lake:crm.learners"));
    }

    @Test
    void anOlderStoreIsNotUpgradedAndANewerOneFails() throws SQLException {
        project.run("scan").expect(0);
        try (Connection store =
                        DriverManager.getConnection("jdbc:sqlite:" + project.folder.resolve(".cadastre/store.db"));
                Statement sql = store.createStatement()) {
            sql.execute("delete from cadastre_migrations where version > 3");
            assertThat(lines("store").get(0)).contains("warning version", "version 3");
            assertThat(lines("aliases")).singleElement().asString().contains("until the store is upgraded");

            sql.execute("insert into cadastre_migrations values (999)");
            assertThat(lines("store")).singleElement().asString().contains("failed version", "upgrade Cadastre");
        }
    }

    @Test
    void aStoreThatCannotBeMadeFails() {
        project.append(SETTINGS, "store: {url: \"jdbc:sqlite:catalog.db/store.db\"}\n");

        assertThat(lines("store")).anyMatch(line -> line.startsWith("failed writable"));
    }

    @Test
    void theLoginProviderMustNameItsIssuer() throws IOException {
        try (FakeProvider provider = new FakeProvider()) {
            project.append(SETTINGS, "auth: {oidc: {issuer: \"" + provider.issuer() + "\", client_id: c}}\n");
            assertThat(lines("login"))
                    .satisfiesExactly(
                            line -> assertThat(line).contains("ok provider", "1 signing key"),
                            line -> assertThat(line).startsWith("warning sessions"));

            project.edit(SETTINGS, provider.issuer(), provider.issuer() + "/");
            assertThat(lines("login")).singleElement().asString().contains("failed provider", "another issuer");
        }
    }

    @Test
    void gitIsNeededOnlyForPushing() {
        assertThat(lines("git")).singleElement().asString().startsWith("warning repository");
        project.append(SETTINGS, "serve: {push: {remote: origin}}\n");
        assertThat(lines("git")).singleElement().asString().startsWith("failed repository");

        project.git("init", "--quiet");
        project.git(
                "remote", "add", "origin", project.folder.resolve("gone.git").toString());
        project.write(".cadastre/note", "");
        assertThat(lines("git"))
                .anyMatch(line -> line.startsWith("warning ignored"))
                .anyMatch(line -> line.startsWith("failed remote The remote origin cannot be read"));

        project.git("init", "--quiet", "--bare", "gone.git");
        assertThat(lines("git")).anyMatch(line -> line.startsWith("ok remote"));
    }

    @Test
    void pluginsThatCannotLoadAreNamed() throws IOException {
        project.write("plugins/cut.jar", "<html>");
        project.write("plugins/driver/lost.jar", "");
        try (JarOutputStream jar =
                new JarOutputStream(Files.newOutputStream(project.folder.resolve("plugins/new.jar")))) {
            jar.putNextEntry(new JarEntry("Driver.class"));
            jar.write(HexFormat.of().parseHex("cafebabe0000008f"));
        }
        project.environment.put(
                "CADASTRE_PLUGINS", project.folder.resolve("plugins").toString());

        assertThat(lines("plugins"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("failed jars", "cut.jar is no jar"),
                        line -> assertThat(line).contains("warning jars", "lost.jar is not loaded"),
                        line -> assertThat(line).contains("failed jars", "needs Java 99"));
    }

    @Test
    void aFolderOfPluginsThatCannotBeListedIsNoBug() throws IOException {
        Path plugins = Files.createDirectory(project.folder.resolve("plugins"));
        Files.createSymbolicLink(plugins.resolve("loop"), plugins);
        project.environment.put("CADASTRE_PLUGINS", plugins.toString());

        assertThat(lines("plugins"))
                .singleElement()
                .asString()
                .contains("failed jars", "Could not list")
                .doesNotContain("unexpected");
    }

    @Test
    void invalidSettingsEndItAsTheyDoOtherCommands() {
        project.append(SETTINGS, "stroe: {}\n");

        assertThat(project.run("doctor").expect(2).err()).contains("stroe");
    }

    /** Each as {@code status check message remedy}. */
    private List<String> lines(String subject) {
        return project.json("doctor").list("checks").stream()
                .filter(line -> line.get("subject").asText().equals(subject))
                .map(line -> Stream.of("status", "check", "message", "remedy")
                        .map(field -> line.get(field).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private Map<Path, Long> files() throws IOException {
        try (Stream<Path> files = Files.walk(project.folder)) {
            return files.collect(toMap(file -> file, file -> file.toFile().lastModified()));
        }
    }
}
