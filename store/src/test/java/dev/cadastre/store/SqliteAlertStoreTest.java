package dev.cadastre.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.alerts.Round;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SqliteAlertStoreTest extends AlertStoreContract {
    @Override
    Map<String, String> settings() {
        return Map.of();
    }

    @Test
    void readingAndAQuietRoundMakeNoFile() {
        assertThat(store.heads()).isEmpty();
        assertThat(store.silences(NOON)).isEmpty();
        assertThat(store.commit(store.state(), Round.MONITOR, Map.of(), List.of(), NOON))
                .isTrue();
        assertThat(folder).isEmptyDirectory();
    }
}
