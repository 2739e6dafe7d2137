package dev.cadastre.app.rows;

import java.util.Map;

class IcebergSamplerTest extends IcebergSamplerContract {
    @Override
    Map<String, String> storage() {
        return Map.of("warehouse", folder.resolve("warehouse").toString());
    }
}
