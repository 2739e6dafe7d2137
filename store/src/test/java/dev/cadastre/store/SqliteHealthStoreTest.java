package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SqliteHealthStoreTest extends HealthStoreContract {
    @Override
    Map<String, String> settings() {
        return Map.of();
    }

    @Test
    void readingAndPruningMakeNoFile() {
        assertThat(store().latest()).isEmpty();
        assertThat(store().shown()).isEmpty();
        store().thin(NOON);
        store().prune(NOON);
        assertThat(folder).isEmptyDirectory();
    }
}
