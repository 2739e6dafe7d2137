package dev.cadastre.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void aLineOfBytesIsTheLineInUtf8WhereverItsPiecesEnd() {
        Json.Members value =
                Json.object().with("texts", List.of("a\"\n", "订单é😀".repeat(60_000), "half \uD83D a pair"));

        assertThat(Json.lineOfBytes(value)).isEqualTo((Json.oneLine(value) + "\n").getBytes(UTF_8));
    }
}
