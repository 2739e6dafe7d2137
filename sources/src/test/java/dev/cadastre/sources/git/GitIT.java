package dev.cadastre.sources.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cadastre.core.error.CadastreException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitIT {
    private static final String MANY_LINES = "line\n".repeat(200_000);

    @TempDir
    Path folder;

    @Test
    void anAnswerPastTheLimitIsRefusedAndNeverCut() {
        Git git = new Git(folder);

        assertThat(git.run(MANY_LINES.length(), MANY_LINES, "stripspace").text())
                .isEqualTo(MANY_LINES);
        assertThatThrownBy(() -> git.run(1_000, MANY_LINES, "stripspace"))
                .isInstanceOf(CadastreException.class)
                .hasMessageContaining("git stripspace gave more than");
    }

    @Test
    void aGitThatFailsBeforeItHasReadItsInputGivesItsOwnReason() {
        assertThatThrownBy(() -> new Git(folder).require(MANY_LINES, "stripspace", "--no-such-option"))
                .hasMessageContaining("git stripspace failed")
                .hasMessageContaining("no-such-option");
    }

    @Test
    void aLongComplaintIsCutAtTheEndOfALine() {
        Git git = new Git(folder);
        git.require("", "init", "--quiet");
        String ignored = "100644 " + "1".repeat(40) + "\t../outside\n";

        String errors =
                git.run(ignored.repeat(10_000), "update-index", "--index-info").errors();

        assertThat(errors).hasSizeBetween(1, Git.LONGEST_ERRORS).endsWith("../outside\n");
    }
}
