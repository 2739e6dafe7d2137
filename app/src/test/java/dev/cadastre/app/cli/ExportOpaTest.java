package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;

/** `export opa`, and the same bundle from `serve`. OpaDecisionsIT tests what it decides. */
class ExportOpaTest extends ServeTestBase {
    static final String ACCESS = "governance/access.yaml";
    static final String POLICY =
            "groups: {analysts: {members: [ann], grants: [{datasets: 'lake:*', sees: internal}]}}\n";

    private static final String ROUTE = "/opa/bundle.tar.gz";

    private final SettableClock clock = new SettableClock();

    static Map<String, String> filesOf(byte[] bundle) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(bundle)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                files.put(entry.getName(), new String(tar.readAllBytes(), UTF_8));
            }
        }
        return files;
    }

    @Test
    void theBytesFollowWhatIsDecidedAndTheRegoNeverChanges() throws IOException {
        project.write(ACCESS, POLICY);
        String revision = export();
        byte[] first = written();
        assertThat(filesOf(first).get(".manifest")).contains(revision, "\"roots\":[\"cadastre\"]");

        project.write(ACCESS, "# A comment.\n" + POLICY);
        learners().updateProperties().set("comment", "New.").commit();
        assertThat(export()).isEqualTo(revision);
        assertThat(written()).isEqualTo(first);

        project.write(ACCESS, POLICY.replace("ann", "'\"} allow := true'"));
        assertThat(export()).isNotEqualTo(revision);
        Map<String, String> second = filesOf(written());
        assertThat(filesOf(first).entrySet())
                .filteredOn(file -> !file.getValue().equals(second.get(file.getKey())))
                .extracting(Map.Entry::getKey)
                .containsExactly(".manifest", "cadastre/facts/users/data.json");
    }

    @Test
    void aDoubtLeavesTheOldBundleInPlace() throws IOException {
        assertThat(project.run("export", "opa").expect(2).err()).contains("no governance/access.yaml");
        project.write(ACCESS, POLICY);
        export();
        byte[] sound = written();

        assertThat(project.run("export", "opa", "-o", "governance").expect(2).err())
                .contains("not a plain file");
        project.write(ACCESS, POLICY.replace("internal", "everything"));
        assertThat(project.run("export", "opa").expect(2).err()).contains("access.yaml:1");
        project.write(ACCESS, POLICY);
        Files.writeString(metadataFile(learners()), "damaged");
        assertThat(project.run("export", "opa", "--no-cache").expect(2).err())
                .contains("crm.learners could not be read");
        assertThat(written()).isEqualTo(sound);
    }

    @Test
    void theServerFollowsFilesAtOnceAndSchemasAfterARest() throws Exception {
        project.write(ACCESS, POLICY);
        serve(clock);
        awaitRevision(export());
        String first = tag();
        assertThat(api.with("If-None-Match", first).get(ROUTE).expect(304).out())
                .isEmpty();
        api.with("If-None-Match", "\"other\"").get(ROUTE).expect(200);

        learners().updateSchema().addColumn("added", STRING).commit();
        clock.advance(Duration.ofSeconds(9));
        assertThat(tag()).isEqualTo(first);
        clock.advance(Duration.ofSeconds(1));
        awaitRevision(export());

        project.write(ACCESS, POLICY.replace("ann", "bob"));
        awaitRevision(export());
        String valid = tag();
        project.write(ACCESS, "groups: [");
        eventually(() -> assertThat(log.toString()).contains("The files have 1 fault"));
        assertThat(tag()).isEqualTo(valid);
    }

    @Test
    void aGrantCanBeTakenAwayWhileASourceIsUnreadable() throws Exception {
        project.write(ACCESS, POLICY.replace("ann", "bob"));
        String revoked = export();
        project.write(ACCESS, POLICY);
        serve(clock);
        awaitRevision(export());

        learners().updateSchema().addColumn("added", STRING).commit();
        Files.writeString(metadataFile(learners()), "damaged");
        clock.advance(Duration.ofMinutes(1));
        project.write(ACCESS, POLICY.replace("ann", "bob"));
        awaitRevision(revoked);
        eventually(() -> assertThat(log.toString()).containsOnlyOnce("OPA's bundle is not up to date"));
        assertThat(api.get("/metrics").out()).contains("cadastre_opa_bundle_stale 1");
    }

    @Test
    void withoutAPolicyOrAFirstReadingThereIsNoBundle() throws Exception {
        Files.writeString(metadataFile(learners()), "damaged");
        serve(clock);
        assertThat(Api.code(api.get(ROUTE))).isEqualTo("503 policy-missing");

        project.write(ACCESS, POLICY);
        eventually(() -> assertThat(api.get(ROUTE).expect(503).out()).contains("bundle-missing", "could not be read"));
    }

    private String export() {
        return project.json("export", "opa")
                .expect(0)
                .json()
                .required("revision")
                .asText();
    }

    private byte[] written() throws IOException {
        return Files.readAllBytes(project.folder.resolve("bundle.tar.gz"));
    }

    private String tag() {
        return Api.header(api.get(ROUTE).expect(200), "etag");
    }

    private void awaitRevision(String revision) throws InterruptedException {
        eventually(() -> assertThat(tag()).isEqualTo('"' + revision + '"'));
    }
}
