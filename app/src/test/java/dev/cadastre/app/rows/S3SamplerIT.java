package dev.cadastre.app.rows;

import java.util.Map;
import java.util.UUID;

class S3SamplerIT extends IcebergSamplerContract {
    private final String warehouse = "s3://" + DatabaseSamplerContract.setting("S3_BUCKET") + "/" + UUID.randomUUID();

    @Override
    Map<String, String> storage() {
        return Map.of(
                "warehouse",
                warehouse,
                "client.region",
                "us-east-1",
                "s3.path-style-access",
                "true",
                "s3.endpoint",
                DatabaseSamplerContract.setting("S3_ENDPOINT"),
                "s3.access-key-id",
                DatabaseSamplerContract.setting("S3_ACCESS_KEY"),
                "s3.secret-access-key",
                DatabaseSamplerContract.setting("S3_SECRET_KEY"));
    }
}
