package dev.cadastre.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.report.Style;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.ServiceConfigurationError;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class UsageTest {
    private Workspace empty;

    @BeforeEach
    void makeFolder(@TempDir Path folder) {
        empty = new Workspace(folder);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "chek | Did you mean check?",
                "check --basline x | Did you mean --baseline?",
                "explain column-renamd | Did you mean column-renamed?",
                "schema --format jsno | Did you mean json?",
                "check | There is no cadastre.yaml",
                "-C nowhere check | is not a folder",
                "-C demo check | is not a folder",
                "describe | `cadastre describe` needs DATASET.",
                "silence add crm | needs --for DURATION and --reason TEXT.",
                "check --baseline | needs --baseline FILE.",
                "check --changed a --changed b | --changed is given more than once.",
                "check --all=3 | --all takes no value.",
                "help | Did you mean --help?"
            })
    void aMistakeGetsACauseAndARemedy(String arguments, String message) {
        Result result = empty.run(arguments.split(" ", -1)).expect(2);

        assertThat(result.err()).contains(message).hasLineCount(2);
        assertThat(result.out()).isEmpty();
    }

    @Test
    void aFailureIsJsonTooWhenThatWasAskedFor() {
        assertThat(empty.json("check").expect(2).json().at("/error/code").asText())
                .isEqualTo("project-not-found");
    }

    @ParameterizedTest
    @EnumSource
    void everyCodeIsExplained(Code code) {
        assertThat(empty.run("explain", code.id()).expect(0).out())
                .startsWith(code.id())
                .hasSizeGreaterThan(150);
    }

    @Test
    void theSchemaWithoutAKindHoldsThemAll() {
        var schema = empty.run("schema").expect(0).json();

        assertThat(schema.at("/properties/columns/items/properties/classification/enum")
                        .toString())
                .contains("personal");
        assertThat(schema.at("/$defs/project"))
                .isEqualTo(empty.run("schema", "project").json());
    }

    @Test
    void theProgressBarShowsItsShareAndIsWipedAtTheEnd() {
        StringWriter terminal = new StringWriter();
        ProgressBar bar = new ProgressBar(new PrintWriter(terminal));
        bar.expect(3);
        bar.step();

        bar.draw();
        bar.finish();
        bar.draw();

        assertThat(terminal).hasToString("\r\u001B[K[" + "#".repeat(10) + "-".repeat(20) + "] 1/3\r\u001B[K");
    }

    @Test
    void noErrorEndsWithTheStatusOfFindingsOrShowsItsMessage() {
        StringWriter err = new StringWriter();
        PrintWriter broken = new PrintWriter(new StringWriter()) {
            @Override
            public void println(String line) {
                throw new ServiceConfigurationError("hunter2");
            }
        };
        Shell shell =
                new Shell(broken, new PrintWriter(err), empty.folder, Map.of(), Clock.systemUTC(), Style.PLAIN, false);

        assertThat(Cli.run(shell, "explain")).isEqualTo(2);
        assertThat(err.toString())
                .contains("unexpected ServiceConfigurationError")
                .doesNotContain("hunter2");
    }
}
