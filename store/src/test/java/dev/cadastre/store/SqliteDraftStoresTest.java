package dev.cadastre.store;

import java.util.Map;

class SqliteDraftStoresTest extends DraftStoresContract {
    @Override
    Map<String, String> settings() {
        return Map.of();
    }
}
