package dev.cadastre.app.rows;

import java.util.Map;

class S3ProbeIT extends IcebergProbeTest {
    private final Map<String, String> storage = new S3SamplerIT().storage();

    @Override
    Map<String, String> storage() {
        return storage;
    }
}
