package dev.cadastre.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.yaml.Node;
import dev.cadastre.core.yaml.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OdcsTest extends OdcsTestBase {
    private static final String ORDERS = "governance/lake/shop/orders.yaml";
    private static final String TEAMS = "governance/teams.yaml";
    private static final String HEAD =
            "apiVersion: v3.1.0\nkind: DataContract\nid: x\nversion: 1.0.0\nstatus: active\n";
    private static final String ABOUT_LEARNERS = HEAD + """
            schema:
              - name: learners
                relationships: [{from: learners.email, to: logins.email}]
                properties:
                  - {name: email, businessName: Sign-in, classification: PII, unique: true}
            """;

    private String shop;

    @BeforeEach
    void readContract() throws IOException {
        try (InputStream in = requireNonNull(getClass().getResourceAsStream("/odcs/shop.odcs.yaml"))) {
            shop = new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void aContractBecomesPlannedFilesAndComesBackEqual() {
        assertThat(importing(shop).expect(0).out()).contains("\"restricted\" is unknown", "is not run");
        JsonNode orders = tree(project.read(ORDERS));
        assertThat(orders.get("freshness")).isEqualTo(tree("{within: 90m, column: placed}"));
        assertThat(orders.get("tags")).isEqualTo(tree("{core: 'true', cost: '7'}"));
        assertThat(orders.get("quality")).isEqualTo(tree("""
                - {rule: not_null, column: id}
                - {rule: range, column: total, min: 0}
                - {rule: sql, sql: "SELECT COUNT(*) FROM {table} WHERE total > 9000", min: 0, max: 0}
                - {rule: row_count, min: 11}
                """));
        assertThat(orders.get("columns").findValuesAsText("classification"))
                .containsExactly("internal", "personal", "null", "null", "null", "public");
        assertThat(project.read(ORDERS)).contains("planned: true", "retention: 2y", "name: items.sku", "grain: [id]");
        assertThat(project.read("governance/lake/shop/refunds.yaml")).contains("freshness: 1d", "owner: team-shop");
        project.run("validate").expect(0);

        assertThat(tree(export("shop.refunds"))).isEqualTo(tree(shop));
        assertThat(export("--contract", "urn:shop")).contains("- 1.10\n", "- 007\n");
        assertThat(importing(shop).out()).contains("Nothing to change");
        project.run("export", "odcs", "shop.orders", "-o", "out.json").expect(0);
        importing(project.read("out.json").replace("  ", "\t")).expect(0);
        assertThat(tree(export("shop.orders"))).isEqualTo(tree(shop));
    }

    @Test
    void editsShowAndAllElseStays() {
        importing(shop).expect(0);
        project.edit(TEAMS, "contact: \"#crm\"", "members: [cy]");
        project.edit(ORDERS, "owner: team-shop", "owner: team-crm");
        project.edit("governance/lake/shop/refunds.yaml", "owner: team-shop", "owner: team-crm");
        project.edit(ORDERS, "classification: personal", "classification: sensitive");
        project.edit(ORDERS, "The buyer.", "Who paid.");
        project.edit(ORDERS, "min: 11", "min: 50");
        project.edit(ORDERS, "90m", "2h");
        project.edit(ORDERS, "retention: 2y", "retention: 30d");
        project.append(ORDERS, "  - {name: items.price, type: double, classification: internal}\n");
        project.write("governance/lake/shop/_defaults.yaml", "tags: {zone: eu}\n");

        String expected = shop.replaceAll(
                        "(?s)name: team-shop.*ana}\n", "name: team-crm\n  members: [{username: cy}]\n")
                .replace("PII, description: The buyer.", "sensitive, description: Who paid.")
                .replace("      - {metric: rowCount, mustBeGreaterThan: 10, description: Never nearly empty.}\n", "")
                .replace("  - name: refunds\n", """
                              - {type: library, metric: rowCount, mustBeGreaterOrEqualTo: 50, description: Never nearly empty.}
                            tags: [zone=eu]
                          - name: refunds
                            tags: [zone=eu]
                        """)
                .replace(
                        "[\"007\"]}\n",
                        "[\"007\"]}\n            - {name: price, logicalType: number, physicalType: double, classification: internal}\n")
                .replace("90, unit: minutes", "2, unit: h")
                .replace(
                        "P2Y}",
                        "P2Y, element: refunds}\n  - {property: retention, value: 30, unit: d, element: Orders}");
        assertThat(tree(export("shop.orders"))).isEqualTo(tree(expected));
    }

    @Test
    void whatANewVersionDropsIsWithdrawn() {
        importing(shop).expect(0);
        importing(shop.replaceAll("(?s)slaProperties.*", "")
                        .replace("core, ", "")
                        .replace("ana", "al"))
                .expect(0);
        assertThat(project.read(ORDERS)).doesNotContain("freshness", "retention", "core");
        assertThat(project.read(TEAMS)).contains("members: [al]").doesNotContain("ana");
    }

    @Test
    void aRenamedColumnKeepsItsExtrasAndItsNamesakeGetsNone() {
        importing(ABOUT_LEARNERS).expect(0);
        learners().updateSchema().renameColumn("email", "login").commit();
        project.edit(FILE, "name: email", "name: login");
        assertThat(importing(ABOUT_LEARNERS).expect(0).out()).contains("was taken for login");
        learners().updateSchema().addColumn("email", STRING).commit();

        JsonNode object = tree(export("crm.learners")).at("/schema/0");
        assertThat(object.at("/properties/0")).isEqualTo(tree("""
                {name: login, businessName: Sign-in, classification: PII, unique: true,
                 description: The sign-in address., customProperties: [{property: icebergFieldId, value: 2}]}
                """));
        assertThat(object.at("/properties/3")).isEqualTo(tree("""
                {name: email, logicalType: string, physicalType: string,
                 customProperties: [{property: icebergFieldId, value: 4}]}
                """));
        assertThat(object.at("/relationships/0/from").asText()).isEqualTo("learners.login");
    }

    @Test
    void aFieldIdCountsBeforeANameAndARenamedTableKeepsItsContract() {
        importing(HEAD + """
                schema:
                  - name: learners
                    businessName: Our learners
                    properties:
                      - {name: land, tags: [geo], customProperties: [{property: icebergFieldId, value: 3}]}
                """).expect(0);
        assertThat(tree(project.read(FILE)).at("/columns/2/tags/0").asText()).isEqualTo("geo");
        catalog.renameTable(LEARNERS, TableIdentifier.of("crm", "pupils"));
        project.run("sync");
        assertThat(export("crm.pupils")).contains("Our learners", "physicalName: pupils", "name: country");
    }

    @Test
    void aTableOfOursExportsWithAStableIdAndReadsBackUnchanged() {
        learners()
                .updateSchema()
                .addColumn(
                        "visits",
                        Types.MapType.ofOptional(
                                1,
                                2,
                                STRING,
                                Types.ListType.ofOptional(
                                        3, Types.StructType.of(Types.NestedField.optional(4, "ip", STRING)))))
                .commit();
        project.run("sync");
        project.edit(FILE, "classification: public", "classification: public\n    pending: true");
        project.edit(FILE, "domain: crm\n", """
                domain: crm
                grain: learner_id
                freshness: {daily_by: "07:00", timezone: Europe/Paris}
                quality:
                  - {rule: accepted_values, column: country, values: ["no", "1"], severity: warning}
                  - {rule: unique, columns: [email, country]}
                  - {rule: row_count, min: 1, group_by: country}
                  - {rule: sql, sql: "SELECT 1 FROM {table} WHERE lower(email) <> email"}
                """);
        String contract = export("crm.learners");
        JsonNode object = tree(contract).at("/schema/0");
        assertThat(tree(contract).get("id").asText()).isEqualTo("2465d745-773e-37a6-b33a-9ce2f998bdad");
        assertThat(object.at("/properties/2").has("classification")).isFalse();
        assertThat(object.at("/properties/2/quality/0/arguments/validValues")).isEqualTo(tree("['no', '1']"));
        assertThat(object.at("/properties/3/properties/1/items/properties/0/name")
                        .asText())
                .isEqualTo("ip");
        assertThat(object.get("quality").findValuesAsText("type")).containsExactly("library", "custom", "custom");

        String before = project.read(FILE);
        assertThat(importing(contract).expect(0).out()).contains("0 unplaced, 0 kept");
        assertThat(project.read(FILE)).isEqualTo(before);
        assertThat(export("crm.learners")).isEqualTo(contract);
    }

    @Test
    void aTeamIsUnknownFromTheDayOnWhichItsLastOwnerLeaves() {
        String list = HEAD.replace("v3.1.0", "v3.0.2") + """
                name: Web Shop
                schema: [{name: carts}]
                team:
                  - {username: ana, role: owner, dateOut: 2020-05-01}
                  - {username: bo, role: Product Owner, dateOut: 2999-01-01}
                  - {username: cy, role: analyst}
                """;
        importing(list).expect(0);
        project.run("validate").expect(0);
        assertThat(tree(export("--contract", "x"))).isEqualTo(tree(list));
        Teams teams = Teams.bind((Node.Mapping) YamlReader.parse(project.read(TEAMS)));
        LocalDate last = LocalDate.of(2999, 1, 1);
        assertThat(teams.desertedSince("web-shop-team", last.minusDays(1))).isNull();
        assertThat(teams.desertedSince("web-shop-team", last)).isEqualTo(last);

        importing(list.replace("2999", "2021")).expect(0);
        assertThat(project.json("validate").expect(1).codes()).containsExactly("owner-unknown");
        assertThat(project.run("check").out()).contains("have left, the last on 2021-01-01");
    }

    @Test
    void aTeamWhoseOwnersHaveLeftOwnsNothingForTrustOrApply() {
        importing(
                        ABOUT_LEARNERS
                                + "team: {name: gone, members: [{username: a, role: owner, dateOut: 2020-05-01}]}\n",
                        "--overwrite")
                .expect(0);

        assertThat(project.run("trust", "crm.learners").out()).contains("gone, have left, the last on 2020-05-01");
        assertThat(project.run("apply").out()).contains("all owners of gone have left");
        assertThat(catalog.loadTable(TableIdentifier.of("crm", "learners")).properties())
                .doesNotContainValue("gone");

        project.git("init", "-q");
        project.git("add", "governance", "imported", "cadastre.yaml");
        project.git("commit", "-qm", "Import");
        project.append(TEAMS, "  another: {}\n");
        assertThat(project.check()).contains("owner-unknown");
        assertThat(project.check("--changed", "HEAD")).isEmpty();
    }

    @Test
    void aNewVersionRaisesTheClassificationThatTheLastOneGave() {
        String contract = HEAD
                + "schema: [{name: shop.carts, properties: [{name: 'Buyer: e-mail.', classification: internal}]}]\n";
        importing(contract).expect(0);
        importing(contract.replace("internal", "PII"), "--strict").expect(0);

        assertThat(project.read("governance/lake/shop/carts.yaml")).contains("classification: personal");
    }

    @Test
    void aPlannedTableKeepsItsContractOnceItIsMade() {
        String contract = HEAD + """
                schema:
                  - name: crm.carts
                    properties:
                      - {name: Id, description: One., businessName: Cart, classification: public}
                      - {name: id, description: Another.}
                """;
        assertThat(importing(contract).expect(0).out()).contains("contract.yaml:10: unplaced: Another property");
        assertThat(tree(export("crm.carts"))).isEqualTo(tree(contract));

        var carts = create(TableIdentifier.of("crm", "carts"), "Id");
        project.run("sync");
        assertThat(tree(export("crm.carts"))).isEqualTo(tree(contract));
        assertThat(export("crm.carts", "--field-ids")).containsOnlyOnce("icebergFieldId");
        carts.updateSchema().renameColumn("Id", "cart").commit();
        assertThat(export("crm.carts")).contains("name: cart\n        description: One.\n        businessName: Cart");
    }

    @Test
    void secretsStayOutOfGit() {
        Result result = importing(HEAD + """
                servers:
                  - server: a
                    type: api
                    location: https://me:hunter2@api.example/x?token=hunter2&page=1
                    customProperties:
                      - {property: clientSecret, value: hunter2}
                      - {property: password, value: "${PASSWORD}"}
                """).expect(0);
        assertThat(result.out()).contains("contract.yaml:9: unplaced: A secret").doesNotContain("hunter2");
        assertThat(project.read("imported/odcs/x.kept.yaml"))
                .contains("https://me:REDACTED@api.example/x?token=REDACTED&page=1", "${PASSWORD}")
                .doesNotContain("hunter2");
    }

    @Test
    void secretsInAnyCustomPropertiesStayOutOfGit() {
        Result result = importing(HEAD + """
                customProperties:
                  - {property: dbPassword, value: hunter2}
                  - {property: login, value: {user: loader, apiKey: hunter2}}
                  - {property: handling, value: secret}
                  - {property: apiKeys, value: [hunter2, "${SPARE_KEY}"]}
                  - {property: replicas, value: [db-1, ["postgresql://you:hunter2@db-2/x"]]}
                description:
                  customProperties:
                    - {property: mirror, value: "postgresql://me:hunter2@db/x"}
                """).expect(0);
        assertThat(result.out()).contains("unplaced: A secret").doesNotContain("hunter2");
        assertThat(project.read("imported/odcs/x.kept.yaml"))
                .contains("loader", "value: secret", "postgresql://me:REDACTED@db/x")
                .contains("${SPARE_KEY}", "db-1", "postgresql://you:REDACTED@db-2/x")
                .doesNotContain("hunter2");
    }

    @Test
    void aDoubtfulNameIsNeitherPlannedNorTakenForAnother() {
        assertThat(importing(HEAD + "schema: [{name: lerners}]\n").expect(2).out())
                .contains("lake:crm.learners?");
        importing(ABOUT_LEARNERS + "servers: [{server: a, type: custom, schema: hr}]\n")
                .expect(2);
        assertThat(project.has("imported")).isFalse();
        importing(ABOUT_LEARNERS, "--namespace", "people").expect(0);
        assertThat(project.has("governance/lake/people/learners.yaml")).isTrue();
    }

    @Test
    void otherFormatsAndFaultsAreRefusedWithTheirLine() {
        assertRefused("dataContractSpecification: 1.1.0\n", ":1", "Data Contract Specification");
        assertRefused(HEAD.replace("v3.1.0", "v2.2.2"), ":1", "ODCS 2");
        assertRefused(HEAD.replace("1.0.0", "1.0"), ":4", "version is not text");
        assertRefused(HEAD + "id: y\n", ":6", "twice");
        assertRefused(ABOUT_LEARNERS.replace("classification", "clasification"), ":10", "classification?");
        assertRefused(HEAD + "team: [{username: a, dateOut: 1/2/2020}]\n", ":6", "not a date");
        assertRefused(ABOUT_LEARNERS.replace("unique: true", "enum: [{value: a}]"), ":10", "apiVersion: v3.2.0");
        assertRefused("", ":1", "no data contract");
    }

    private void assertRefused(String contract, String line, String cause) {
        assertThat(importing(contract).expect(2).err()).contains("contract.yaml" + line, cause);
    }
}
