package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static dev.cadastre.app.cli.Api.code;
import static dev.cadastre.app.cli.TrinoClient.catalog;
import static dev.cadastre.app.cli.TrinoClient.function;
import static dev.cadastre.app.cli.TrinoClient.schema;
import static dev.cadastre.app.cli.TrinoClient.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.app.server.auth.Tokens;
import dev.cadastre.core.trino.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class ServeTrinoTest extends ServeTestBase {
    private static final String ACCESS = "governance/access.yaml";
    private static final String PEOPLE = "lake.crm.learners";
    private static final String NULL = "NULL";
    private static final List<String> ROUTES =
            List.of("allow", "batch", "row-filters", "column-mask", "batch-column-masks");
    private static final String POLICY = """
            hash_function: vault.keys.hash
            users: {agent: {country: "it's"}}
            groups:
              support:
                members: [agent, newcomer]
                grants: [{datasets: "lake:crm.learners", sees: personal, rows: "country = ${user.country}"}]
              analysts:
                members: [analyst]
                grants: [{datasets: "lake:*", except: "lake:own.*", sees: internal}]
              by-domain: {grants: [{domain: crm, mask: hash}]}
              glimpsers: {grants: [{datasets: "lake:crm.*", mask: partial}]}
              pipelines:
                members: [dbt]
                grants: [{datasets: ["lake:crm.*", "lake:own.*"], can: [read, write, ddl], sees: personal}]
              builders:
                grants: [{datasets: "lake:crm.*", can: [read, write, ddl], sees: internal}, {datasets: "lake:own.*", can: ddl}]
              loaders: {grants: [{datasets: "lake:crm.learners", can: [write, ddl]}]}
            """;

    private volatile Instant now = Instant.parse("2026-06-01T12:00:00Z");
    private TrinoClient analyst;

    private void start(String policy) {
        if (policy != null) {
            project.write(ACCESS, policy);
        }
        serve(new Clock() {
            @Override
            public Instant instant() {
                return now;
            }

            @Override
            public ZoneId getZone() {
                return ZoneOffset.UTC;
            }

            @Override
            public Clock withZone(ZoneId zone) {
                return this;
            }
        });
        analyst = new TrinoClient(api, "", "analyst", List.of());
    }

    @Test
    void masksFiltersAndDenies() {
        start(POLICY);
        TrinoClient agent = analyst.as("agent");

        assertThat(Stream.of("agent", "analyst", "newcomer", "stranger")
                        .filter(user -> analyst.as(user).reads(PEOPLE)))
                .containsExactly("agent", "analyst");
        assertThat(agent.filters(PEOPLE)).containsExactly("country = 'it''s'");
        assertThat(agent.masks(PEOPLE, "email", "$path", "added")).isEqualTo(Map.of("added", NULL));
        assertThat(analyst.filters(PEOPLE)).isEmpty();
        assertThat(analyst.masks(PEOPLE, "country", "email", "$path")).isEqualTo(Map.of("email", NULL, "$path", NULL));
        for (TrinoClient outsider : List.of(analyst.as("newcomer"), analyst.as("stranger"))) {
            assertThat(outsider.filters(PEOPLE)).containsExactly("false");
            assertThat(outsider.masks(PEOPLE, "country")).containsEntry("country", NULL);
        }
        assertThat(analyst.as("agent", "analysts").masks(PEOPLE, "email"))
                .containsEntry("email", "CASE WHEN (country = 'it''s') THEN \"email\" ELSE NULL END");

        TrinoClient glimpser = analyst.as("ann", "glimpsers");
        assertThat(glimpser.masks(PEOPLE, "email date", "email varchar(7)", "email varchar) || email || (1", "$path"))
                .containsEntry("email date", "date_trunc('year', \"email\")")
                .hasSize(4)
                .satisfies(masks ->
                        assertThat(masks.values()).filteredOn(NULL::equals).hasSize(3));
        assertThat(analyst.as("ann", "by-domain").masks(PEOPLE, "a\"{type}", "email double"))
                .isEqualTo(
                        Map.of("a\"{type}", "CAST(vault.keys.hash(\"a\"\"{type}\") AS varchar)", "email double", NULL));

        TrinoClient masker = analyst.as("cadastre-masks");
        assertThat(masker.may("ExecuteFunction", function("vault.keys.hash"))).isTrue();
        assertThat(masker.may("ExecuteQuery", Map.of())).isFalse();
        assertThat(analyst.may("ExecuteFunction", function("vault.keys.hash"))).isFalse();
    }

    private void takeSnapshot() {
        learners()
                .newAppend()
                .appendFile(DataFiles.builder(PartitionSpec.unpartitioned())
                        .withPath("unread.parquet")
                        .withFileSizeInBytes(1)
                        .withRecordCount(1)
                        .build())
                .commit();
    }

    @Test
    void aSchemaIsAskedForAgainAfterFiveSecondsAndOldSnapshotsCount() {
        takeSnapshot();
        start(POLICY);
        assertThat(analyst.masks(PEOPLE, "email", "country")).containsOnlyKeys("email");

        learners()
                .updateSchema()
                .renameColumn("email", "country")
                .renameColumn("country", "email")
                .commit();
        now = now.plusSeconds(4);
        assertThat(analyst.masks(PEOPLE, "email", "country")).containsOnlyKeys("email");
        now = now.plusSeconds(1);
        assertThat(analyst.masks(PEOPLE, "learner_id", "email", "country")).containsOnlyKeys("email", "country");

        assertThat(analyst.as("ann", "loaders").may("RenameColumn", table(PEOPLE)))
                .isTrue();
        learners().updateSchema().renameColumn("learner_id", "id").commit();
        assertThat(analyst.masks(PEOPLE, "learner_id"))
                .as("as an old snapshot has it")
                .containsOnlyKeys("learner_id");
    }

    @Test
    void listingsFollowTheGrantsAndNeedNoSourceWhileADoubtIsAnError() throws IOException {
        Files.writeString(metadataFile(learners()), "damaged");
        start(POLICY);
        TrinoClient agent = analyst.as("agent");

        assertThat(agent.lists("FilterCatalogs", TrinoClient::catalog, "other", "lake", "system"))
                .containsExactly("lake", "system");
        assertThat(analyst.as("stranger").may("AccessCatalog", catalog("lake"))).isFalse();
        for (TrinoClient user : List.of(agent, analyst.as("ann", "by-domain"))) {
            assertThat(user.lists(
                            "FilterSchemas", TrinoClient::schema, "lake.hr", "lake.crm", "lake.information_schema"))
                    .containsExactly("lake.crm", "lake.information_schema");
            assertThat(user.lists("FilterTables", TrinoClient::table, "lake.crm.other", PEOPLE, PEOPLE + "__dbt_tmp"))
                    .containsExactly(PEOPLE);
        }
        assertThat(analyst.may("ShowTables", schema("lake.own"))).isFalse();
        Map<String, Object> columns = Map.of(
                "operation", "FilterColumns", "filterResources", List.of(table(PEOPLE, "columns", List.of("a", "b"))));
        assertThat(agent.result("batch", columns)).hasToString("[0,1]");
        assertThat(analyst.as("stranger").result("batch", columns)).isEmpty();
        assertThat(Stream.of(
                                "system.jdbc.tables",
                                "system.runtime.queries",
                                "system.runtime.tasks",
                                "lake.information_schema.columns",
                                "other.information_schema.columns")
                        .filter(agent::reads))
                .containsExactly("system.jdbc.tables", "system.runtime.queries", "lake.information_schema.columns");
        assertThat(agent.masks("system.jdbc.tables", "table_name")).isEmpty();
        assertThat(agent.lists(
                        "FilterViewQueryOwnedBy",
                        user -> Map.of("user", Map.of("user", user)),
                        "dbt",
                        "agent",
                        "Agent"))
                .containsExactly("agent");

        assertThat(code(agent.send("row-filters", Map.of("operation", "GetRowFilters", "resource", table(PEOPLE)))))
                .isEqualTo("503 source-unreadable");
    }

    @Test
    void nothingLeadsAroundAMask() {
        start(POLICY);
        TrinoClient dbt = analyst.as("dbt");
        TrinoClient builder = analyst.as("ann", "builders");
        TrinoClient loader = analyst.as("ann", "loaders");

        assertThat(Stream.of("dbt", "agent", "analyst")
                        .filter(user -> analyst.as(user).reads(PEOPLE + "$files")))
                .containsExactly("dbt");
        assertThat(dbt.masks(PEOPLE + "$files", "lower_bounds")).isEmpty();
        assertThat(dbt.may("ExecuteFunction", function("lake.system.table_changes")))
                .isFalse();
        assertThat(dbt.may("ExecuteFunction", function("lake.crm.tidy"))).isTrue();
        assertThat(dbt.may("ExecuteProcedure", function("lake.system.register_table")))
                .isFalse();
        assertThat(Stream.of("OPTIMIZE", "ADD_FILES")
                        .filter(name -> dbt.may(
                                "ExecuteTableProcedure",
                                Map.of("table", table(PEOPLE).get("table"), "function", Map.of("functionName", name)))))
                .containsExactly("OPTIMIZE");
        assertThat(Stream.of(
                                Map.of("format", "ORC"),
                                Map.of("location", "s3://b"),
                                Map.of("extra_properties", Map.of("write.data.path", "s3://b")))
                        .map(properties -> dbt.may("CreateTable", table("lake.own.t", "properties", properties))))
                .containsExactly(true, false, false);
        assertThat(dbt.may(
                        "SetCatalogSessionProperty",
                        Map.of("catalogSessionProperty", Map.of("propertyName", "orc_use_column_names"))))
                .isFalse();

        catalog.buildView(TableIdentifier.of("own", "recent"))
                .withSchema(strings("country"))
                .withDefaultNamespace(LEARNERS.namespace())
                .withQuery("trino", "SELECT country FROM learners")
                .withProperty("trino.run-as-owner", "dbt")
                .create();
        assertThat(Stream.of(dbt, builder).filter(user -> user.may("CreateView", table("lake.own.recent"))))
                .containsExactly(dbt);
        assertThat(builder.may("RenameColumn", table(PEOPLE))).isFalse();
        assertThat(builder.renames(PEOPLE, "lake.own.t")).isFalse();
        assertThat(builder.renames(PEOPLE, PEOPLE + "__dbt_backup")).isTrue();
        assertThat(dbt.renames(PEOPLE, "lake.own.t")).isTrue();
        assertThat(dbt.renames(PEOPLE, "lake.crm.wider")).isFalse();
        assertThat(dbt.renames(PEOPLE, "lake.hr.t")).isFalse();
        for (String fills : List.of(
                "CreateTable", "CreateView", "CreateMaterializedView", "InsertIntoTable", "UpdateTableColumns")) {
            assertThat(Stream.of(PEOPLE, "lake.crm.wider", PEOPLE + "$files")
                            .filter(name -> dbt.may(fills, table(name))))
                    .as(fills)
                    .containsExactly(PEOPLE);
            assertThat(builder.may(fills, table("lake.crm.wider"))).as(fills).isTrue();
        }
        assertThat(List.of(
                        loader.may("CreateSchema", schema("lake.crm")),
                        loader.may("DropSchema", schema("lake.crm")),
                        dbt.may("DropSchema", schema("lake.crm"))))
                .containsExactly(true, false, true);
        assertThat(loader.masks(PEOPLE, "email")).isEmpty();
        assertThat(loader.reads(PEOPLE)).isFalse();

        Map<String, Object> anything = new HashMap<>(
                Map.of("user", Map.of("user", "dbt"), "catalogSessionProperty", Map.of("propertyName", "p")));
        Stream.of(table(PEOPLE), function("lake.crm.f"), schema("lake.crm"), catalog("lake"))
                .forEach(anything::putAll);
        assertThat(Stream.of(Operation.values())
                        .filter(operation -> operation != Operation.GET_COLUMN_MASK)
                        .map(Operation::spelling)
                        .filter(operation -> analyst.as("stranger")
                                .result(
                                        "allow",
                                        Map.of(
                                                "operation",
                                                operation,
                                                "resource",
                                                anything,
                                                "targetResource",
                                                anything))
                                .booleanValue()))
                .containsExactly("ExecuteQuery", "SetSystemSessionProperty", "SetCatalogSessionProperty");
    }

    @Test
    void aGrantWhoseFilterIsVoidGivesNoWriteEither() {
        start("""
                users: {ann: {country: fr}}
                groups:
                  editors:
                    members: [ann, bo]
                    grants: [{datasets: "lake:*", can: [read, write, ddl], sees: sensitive, rows: "country = ${user.country}"}]
                  admins: {grants: [{datasets: "lake:*", can: ddl}]}
                """);
        TrinoClient withoutCountry = analyst.as("bo");

        assertThat(analyst.as("ann").may("DeleteFromTable", table(PEOPLE))).isTrue();
        assertThat(Stream.of("DeleteFromTable", "TruncateTable", "DropTable", "RenameColumn"))
                .noneMatch(operation -> withoutCountry.may(operation, table(PEOPLE)));
        assertThat(withoutCountry.filters(PEOPLE)).containsExactly("false");
        assertThat(analyst.as("bo", "admins").may("RenameColumn", table(PEOPLE)))
                .isFalse();
    }

    @Test
    void aTemporaryNameDoesNotUnmaskWhatAColumnsNameOnceHeld() {
        takeSnapshot();
        learners().updateSchema().deleteColumn("email").commit();
        learners().updateSchema().addColumn("email", Types.StringType.get()).commit();
        project.write(FILE, """
                columns:
                  - {id: 1, name: learner_id, classification: internal}
                  - {id: 3, name: country, classification: internal}
                  - {id: 4, name: email, classification: internal}
                """);
        start(POLICY);
        TrinoClient builder = analyst.as("ann", "builders");

        assertThat(builder.masks(PEOPLE, "email", "country")).containsOnlyKeys("email");
        assertThat(builder.renames(PEOPLE, PEOPLE + "__dbt_backup")).isFalse();
    }

    @Test
    void catalogsMapThroughAliasesAndAnAmbiguousNameIsDenied() {
        project.append("cadastre.yaml", """
                    aliases:
                      - {namespace: "trino://one:8080", prefix: "Ice."}
                      - {namespace: "trino://one:8080", prefix: "people.x."}
                      - {namespace: "trino://one:8080"}
                  other:
                    kind: iceberg
                    properties: {type: sql, uri: "sqlite:///catalog.db"}
                    aliases: [{namespace: "trino://two:8080", prefix: ice}]
                """);
        create(TableIdentifier.of("crm", "Twin"), "id");
        create(TableIdentifier.of("crm", "twin"), "id");
        create(TableIdentifier.of("Own", "Deep", "Orders"), "id");
        project.write("governance/lake/Own/Deep/Orders.yaml", "columns: [{id: 1, name: id, classification: public}]\n");
        start(POLICY);
        TrinoClient one = analyst.at("?cluster=one:8080");

        assertThat(Stream.of("ice.crm.learners", "people.x.crm.learners", "people.crm.learners", PEOPLE, "ice.crm.twin")
                        .filter(one::reads))
                .containsExactly("ice.crm.learners", "people.x.crm.learners");
        assertThat(one.masks("ice.own.deep.orders", "id")).isEmpty();
        assertThat(one.masks("ice.crm.twin", "id")).containsEntry("id", NULL);
        assertThat(one.filters("unknown.crm.learners")).containsExactly("false");
        assertThat(analyst.at("?cluster=two:8080").reads("ice.crm.learners")).isFalse();
        assertThat(analyst.reads("ice.crm.learners")).as("two sources claim it").isFalse();
        assertThat(code(analyst.at("?cluster=three").send("allow", Map.of("operation", "ExecuteQuery"))))
                .isEqualTo("400 usage");
    }

    @Test
    void auditModeEnforcesNothingOnItsDatasetsAlone() throws InterruptedException {
        start(POLICY + "mode: {audit: \"lake:crm.*\"}\n");
        TrinoClient stranger = analyst.as("stranger");

        assertThat(Stream.of(PEOPLE, "lake.hr.pay", "other.crm.learners").filter(stranger::reads))
                .containsExactly(PEOPLE);
        assertThat(stranger.masks(PEOPLE, "email")).isEmpty();
        assertThat(stranger.filters(PEOPLE)).isEmpty();
        assertThat(stranger.lists("FilterSchemas", TrinoClient::schema, "lake.hr", "lake.crm"))
                .containsExactly("lake.crm");
        assertThat(stranger.renames("lake.hr.pay", "lake.crm.pay")).isFalse();
        assertThat(stranger.may("ExecuteFunction", function("lake.system.table_changes")))
                .isFalse();

        project.write(ACCESS, POLICY + "mode: audit\n");
        eventually(() -> assertThat(stranger.reads("other.crm.learners")).isTrue());
        assertThat(stranger.may("ExecuteFunction", function("lake.system.table_changes")))
                .isTrue();
        assertThat(Stream.of("ImpersonateUser", "Unheard", "ShowCreateFunction"))
                .noneMatch(operation -> stranger.may(operation, function("vault.keys.hash")));
    }

    @Test
    void theLastValidPolicyStaysAndWithoutOneEveryRouteFails() throws InterruptedException {
        start("groups: [");
        assertThat(ROUTES)
                .allSatisfy(route -> assertThat(code(analyst.send(route, Map.of("operation", "ExecuteQuery"))))
                        .isEqualTo("503 policy-missing"));
        assertThat(api.get(STATUS).json().at("/policy/problem").asText()).contains("have not been valid");
        assertThat(api.get("/metrics").out()).contains("\ncadastre_policy_loaded 0");

        project.write(ACCESS, POLICY);
        eventually(() -> assertThat(api.get("/metrics").out()).contains("\ncadastre_policy_loaded 1"));
        project.edit(FILE, "classification: personal", "classification: persnal");
        project.write(ACCESS, "groups: {}\n");
        eventually(() -> assertThat(api.get(STATUS).json().at("/files/valid").asBoolean())
                .isFalse());
        assertThat(analyst.masks(PEOPLE, "email", "country")).containsOnlyKeys("email");

        project.write("pipelines/broken.sql", "SELEC");
        project.edit(FILE, "persnal", "personal");
        eventually(() -> assertThat(analyst.reads(PEOPLE)).isFalse());
        project.delete(ACCESS);
        eventually(() -> assertThat(api.get(STATUS).json().at("/policy/problem").asText())
                .contains("no access.yaml"));
    }

    @Test
    void badRequestsAreErrorsAndTheTokenIsNeverRepeated() {
        String engine = Tokens.generate();
        String steward = Tokens.generate();
        project.append("cadastre.yaml", """
                auth:
                  tokens:
                    trino: {sha256: %s, role: [engine]}
                    both: {sha256: %s, role: [engine, steward]}
                """.formatted(Tokens.hash(engine), Tokens.hash(steward)));
        start(POLICY);
        TrinoClient trino = analyst.at("?token=" + engine);
        StringBuilder said = new StringBuilder();
        Function<Result, String> heard = answer -> {
            said.append(answer);
            return code(answer);
        };

        assertThat(trino.reads(PEOPLE)).isTrue();
        assertThat(new TrinoClient(api.bearing(engine), "", "analyst", List.of()).reads(PEOPLE))
                .isTrue();
        assertThat(Stream.of("", "?token=" + engine + "x", "?token=" + steward, trino.query() + "&" + engine)
                        .map(query ->
                                heard.apply(analyst.at(query).send("allow", Map.of("operation", "ExecuteQuery")))))
                .containsExactly("401 unauthenticated", "401 unauthenticated", "403 role-missing", "400 usage");
        assertThat(heard.apply(api.get(STATUS + "?token=" + steward))).isEqualTo("401 unauthenticated");
        assertThat(heard.apply(trino.send("alow", Map.of()))).isEqualTo("404 not-found");
        for (String route : ROUTES) {
            assertThat(Stream.of("", "{", "[]", "{\"input\": {}}")
                            .map(body -> heard.apply(api.post("/trino/" + route + trino.query(), body))))
                    .containsOnly("400 usage");
            assertThat(heard.apply(trino.send(route, Map.of("operation", "GetColumnMask", "resource", table(PEOPLE)))))
                    .isEqualTo("400 usage");
        }
        Map<String, Object> unknown =
                Map.of("operation", "Unheard", "resource", table(PEOPLE), "filterResources", List.of(table(PEOPLE)));
        assertThat(trino.result("allow", unknown)).hasToString("false");
        assertThat(trino.result("batch", unknown)).hasToString("[]");
        assertThat(ROUTES.subList(2, 5).stream().map(route -> heard.apply(trino.send(route, unknown))))
                .containsOnly("400 usage");
        assertThat(said
                        + log.toString()
                        + api.bearing(steward).get("/metrics").expect(200).out())
                .doesNotContain(engine, steward);
    }
}
