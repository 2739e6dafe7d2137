package dev.cadastre.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1 << 20, (2 << 20) + 1})
    void aFileIsReadWholeWhateverItsSize(int size, @TempDir Path folder) throws IOException {
        byte[] content = new byte[size];
        new Random(1).nextBytes(content);

        assertThat(TextFile.readBytes(Files.write(folder.resolve("file"), content), size))
                .isEqualTo(content);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "größe", "\uFEFFa"})
    void oneMarkIsLeftOutOfTheTextAndWrittenBack(String text) {
        byte[] content = ("\uFEFF" + text).getBytes(UTF_8);

        TextFile file = TextFile.decode(content);

        assertThat(file.text()).isEqualTo(text);
        assertThat(file.bytes()).isEqualTo(content);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aWideEncodingKeepsItsMark(Charset charset) {
        byte[] content = "\uFEFFgröße".getBytes(charset);

        TextFile file = TextFile.decode(content);

        assertThat(file.text()).isEqualTo("größe");
        assertThat(file.bytes()).isEqualTo(content);
    }
}
