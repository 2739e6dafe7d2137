package dev.cadastre.app.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.app.server.state.Log;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ToolboxTest {
    @Test
    void anyErrorIsAResultAndItsMessageIsKeptBack() {
        StringWriter log = new StringWriter();
        Toolbox toolbox = new Toolbox(
                () -> {
                    throw new NoClassDefFoundError("hunter2");
                },
                new Log(new PrintWriter(log), Clock.systemUTC()));

        Toolbox.Result result = toolbox.call(SearchTool.TOOL, Map.of());

        assertThat(result.failed()).isTrue();
        assertThat(result.text()).contains("The tool failed.").doesNotContain("hunter2");
        assertThat(log.toString()).contains("NoClassDefFoundError").doesNotContain("hunter2");
    }
}
