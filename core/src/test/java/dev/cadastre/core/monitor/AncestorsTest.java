package dev.cadastre.core.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.DatasetName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AncestorsTest {
    @Test
    void aSourceThatIsAlsoReadDirectlyLiesBehindWhatIsMadeFromIt() {
        assertThat(behind("gold", Map.of("gold", "bronze silver", "silver", "bronze")))
                .containsExactly("silver", "bronze");
    }

    @Test
    void aCycleEndsAndDoesNotHoldTheStart() {
        assertThat(behind("a", Map.of("a", "b", "b", "a c", "c", "b"))).containsExactly("b", "c");
    }

    @Test
    void aLongChainOfDiamondsIsWalkedOnce() {
        Map<String, String> inputs = new HashMap<>();
        for (int layer = 0; layer < 20_000; layer++) {
            String next = "a" + (layer + 1) + " b" + (layer + 1);
            inputs.put("a" + layer, next);
            inputs.put("b" + layer, next);
        }

        assertThat(behind("a0", inputs)).hasSize(40_000).endsWith("a20000");
    }

    private static List<String> behind(String start, Map<String, String> inputs) {
        return Ancestors.of(
                        DatasetName.of("s", start),
                        name -> Stream.ofNullable(inputs.get(name.table()))
                                .flatMap(names -> Stream.of(names.split(" ")))
                                .map(input -> DatasetName.of("s", input))
                                .toList())
                .nearestFirst()
                .stream()
                .map(DatasetName::table)
                .toList();
    }
}
