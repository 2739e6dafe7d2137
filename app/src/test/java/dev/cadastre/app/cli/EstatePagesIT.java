package dev.cadastre.app.cli;

import static dev.cadastre.app.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import dev.cadastre.core.governance.Classification;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class EstatePagesIT extends BrowserTestBase {
    @Test
    void aStewardGoesFromCoverageToAFindingItsTeamAndItsMetric() throws InterruptedException, IOException {
        SmallEstate.addTo(this);
        project.run("scan").expect(0);
        project.run("detect");
        new Drafts(project).add("tmp.scratch", 1, "a", Classification.INTERNAL, "The first.", null);
        project.edit(
                SmallEstate.ORDERS,
                "classification: internal",
                "classification: internal, description: Where to write.");
        serve();
        eventually(() -> assertThat(api.get("/estate/findings").out()).contains("Checked", "quality-failed"));

        open("/estate");
        assertThat(page.locator(".chart .plot polyline").count()).isEqualTo(3);
        assertUsable();
        Download download = page.waitForDownload(
                () -> page.getByText("Download all columns").click());
        assertThat(download.suggestedFilename()).isEqualTo("columns.csv");
        assertThat(Files.readString(download.path())).hasLineCount(9);

        for (String tab : List.of("Personal data", "Drafter", "Findings")) {
            follow(".tabs", tab);
            assertThat(page.title()).startsWith(tab);
            assertUsable();
        }
        follow(".choices", "quality-failed");
        assertThat(page.locator(".open-findings li").count()).isEqualTo(1);

        follow(".open-findings", "team-crm");
        assertThat(page.locator("#promises").innerText()).contains("row_count");
        assertUsable();
        follow("#metrics", "Order Count");
        assertThat(page.locator("pre").allInnerTexts()).containsExactly("count(*) <i>where</i> *paid*", "All of them.");
        assertUsable();

        for (String section : List.of("Metrics", "Teams")) {
            follow(".bar", section);
            assertThat(page.locator("h1").innerText()).isEqualTo(section);
            assertUsable();
        }
        page.setViewportSize(390, 844);
        assertThat(page.locator("#page tbody td").first().boundingBox().width)
                .as("the room for a team's contact on a phone")
                .isGreaterThan(150);
    }

    private void follow(String within, String link) {
        page.locator(within + " a", new Page.LocatorOptions().setHasText(link)).click();
        page.waitForLoadState();
    }
}
