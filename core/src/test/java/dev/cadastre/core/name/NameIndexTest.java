package dev.cadastre.core.name;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NameIndexTest {
    private static final Set<DatasetName> NAMES = Stream.of(
                    "lake:crm",
                    "lake:crm.a",
                    "lake:crm.eu.a",
                    "lake:crm2.a",
                    "lake:\"crm.a\"",
                    "lake:crm.\"*\"",
                    "wh:crm.a")
            .map(DatasetName::parse)
            .collect(Collectors.toSet());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "crm",
                "crm.a",
                "wh:crm.a",
                "\"crm.a\"",
                "crm.\"*\"",
                "crm.*",
                "lake:crm*",
                "*.a",
                "*:crm.a",
                "crm.e*.a",
                "*"
            })
    void itFindsWhatTryingEveryNameDoes(String text) {
        NamePattern pattern = NamePattern.parse(text);

        assertThat(new NameIndex(NAMES).matching(pattern))
                .isNotEmpty()
                .isEqualTo(NAMES.stream().filter(pattern::matches).sorted().toList());
    }
}
