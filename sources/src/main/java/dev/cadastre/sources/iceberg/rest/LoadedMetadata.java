package dev.cadastre.sources.iceberg.rest;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.cadastre.sources.iceberg.metadata.Metadata;
import dev.cadastre.sources.iceberg.metadata.MetadataReader;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.Labels;
import org.apache.iceberg.LabelsParser;
import org.apache.iceberg.rest.RESTResponse;

/**
 * The answer to loading a table or view for a scan, streamed.
 *
 * @param config the server's settings for this table's storage
 * @param credentials further settings, by the prefix of the locations that they are for
 */
@JsonDeserialize(using = LoadedMetadata.Reader.class)
record LoadedMetadata(
        Metadata metadata, Labels labels, Map<String, String> config, Map<String, Map<String, String>> credentials)
        implements RESTResponse {
    @Override
    public void validate() {}

    /** The server's settings for a location. The credential with the longest prefix that fits wins. */
    Map<String, String> settingsFor(String location) {
        return settingsFor(location, config, credentials);
    }

    static Map<String, String> settingsFor(
            String location, Map<String, String> config, Map<String, Map<String, String>> credentials) {
        Map<String, String> settings = new HashMap<>(config);
        credentials.entrySet().stream()
                .filter(credential -> location.startsWith(credential.getKey()))
                .max(Comparator.comparingInt(credential -> credential.getKey().length()))
                .ifPresent(credential -> settings.putAll(credential.getValue()));
        return settings;
    }

    /** The location alone, since the rest may hold secrets. */
    @Override
    public String toString() {
        return metadata.layout().location();
    }

    static final class Reader extends JsonDeserializer<LoadedMetadata> {
        @Override
        public LoadedMetadata deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            Metadata metadata = null;
            Labels labels = Labels.EMPTY;
            Map<String, String> config = Map.of();
            Map<String, Map<String, String>> credentials = new HashMap<>();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                if (parser.nextToken() == JsonToken.VALUE_NULL) {
                    continue;
                }
                switch (key) {
                    case "metadata" -> metadata = MetadataReader.readWhole(parser);
                    case "labels" -> labels = LabelsParser.fromJson(context.readTree(parser));
                    case "config" -> config = texts(context.readTree(parser));
                    case "storage-credentials" -> {
                        for (JsonNode credential : context.readTree(parser)) {
                            credentials.put(credential.path("prefix").asText(), texts(credential.path("config")));
                        }
                    }
                    default -> parser.skipChildren();
                }
            }
            return metadata == null
                    ? context.reportInputMismatch(this, "The answer has no metadata")
                    : new LoadedMetadata(metadata, labels, config, credentials);
        }

        private static Map<String, String> texts(JsonNode object) {
            Map<String, String> texts = new HashMap<>();
            for (Map.Entry<String, JsonNode> property : object.properties()) {
                if (!property.getValue().isNull()) {
                    texts.put(property.getKey(), property.getValue().asText());
                }
            }
            return texts;
        }
    }
}
