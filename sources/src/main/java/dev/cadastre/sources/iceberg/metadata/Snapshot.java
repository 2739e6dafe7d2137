package dev.cadastre.sources.iceberg.metadata;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One state of a table's rows.
 *
 * @param manifests named here by early writers of format version 1, which kept no manifest list
 * @param addsOrRemoves false for compaction, and for a commit whose summary shows it to be empty
 * @param totalRecords as its summary spells it
 * @param addsAll whether it wrote every row that it has
 */
public record Snapshot(
        long id,
        @Nullable Long parentId,
        long timestampMillis,
        @Nullable String manifestList,
        List<String> manifests,
        boolean isCompaction,
        boolean addsOrRemoves,
        @Nullable String totalRecords,
        boolean hasDeletes,
        boolean addsAll,
        @Nullable Integer schemaId) {

    /** Null when its summary does not tell. */
    @Nullable
    Long rows() {
        try {
            return totalRecords == null ? null : Long.valueOf(totalRecords);
        } catch (NumberFormatException notACount) {
            return null;
        }
    }

    boolean mayHoldRows() {
        return !"0".equals(totalRecords);
    }

    Instant takenAt() {
        return Instant.ofEpochMilli(timestampMillis);
    }

    static Snapshot read(JsonParser parser) throws IOException {
        Json.object(parser);
        Long id = null;
        Long parentId = null;
        Long timestamp = null;
        Integer schemaId = null;
        String manifestList = null;
        List<String> manifests = null;
        Summary summary = new Summary();
        for (String key = Json.nextKey(parser); key != null; key = Json.nextKey(parser)) {
            switch (key) {
                case "snapshot-id" -> id = Json.longInteger(parser);
                case "parent-snapshot-id" -> parentId = Json.longInteger(parser);
                case "timestamp-ms" -> timestamp = Json.longInteger(parser);
                case "schema-id" -> schemaId = Json.integer(parser);
                case "manifest-list" -> manifestList = Json.text(parser);
                case "manifests" -> manifests = texts(parser);
                case "summary" -> summary.read(parser);
                default -> parser.skipChildren();
            }
        }
        return new Snapshot(
                Json.required(id, "a snapshot", "snapshot-id"),
                parentId,
                Json.required(timestamp, "a snapshot", "timestamp-ms"),
                manifestList,
                manifestList == null ? Json.required(manifests, "a snapshot", "manifest-list") : List.of(),
                summary.compaction,
                !summary.compaction && (summary.countsAChange || summary.totalRecords == null),
                summary.totalRecords,
                summary.hasDeletes,
                !summary.compaction && summary.addedRecords.equals(summary.totalRecords),
                schemaId);
    }

    private static List<String> texts(JsonParser parser) throws IOException {
        Json.array(parser);
        List<String> texts = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            texts.add(Json.text(parser));
        }
        return texts;
    }

    private static final class Summary {
        private boolean compaction;
        private boolean countsAChange;
        private boolean hasDeletes;
        private String addedRecords = "0";
        private @Nullable String totalRecords;

        void read(JsonParser parser) throws IOException {
            Json.object(parser);
            for (String key = Json.nextKey(parser); key != null; key = Json.nextKey(parser)) {
                switch (key) {
                    case "operation" -> compaction = parser.getText().equals("replace");
                    case "total-records" -> totalRecords = parser.getText();
                    case "total-delete-files" -> hasDeletes = !parser.getText().equals("0");
                    case "added-records" -> {
                        addedRecords = parser.getText();
                        countsAChange |= !addedRecords.equals("0");
                    }
                    case "deleted-records", "deleted-data-files", "added-delete-files", "removed-delete-files" ->
                        countsAChange |= !parser.getText().equals("0");
                    default -> {}
                }
                parser.skipChildren();
            }
        }
    }
}
