package dev.cadastre.engines.files.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Infers the fields of JSON records from a sample: one object after another, or one array of them. */
public final class JsonSchema {
    static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.DEEPEST_NESTING)
                    .build())
            .build());
    /** The longest word that the end of a sample can cut, which is -Infinity, with room to spare. */
    private static final int CUT_WORD = 16;

    private JsonSchema() {}

    public static FileSchema infer(TextSample sample) {
        JsonShape shape = new JsonShape();
        long rows = read(sample, shape);
        if (rows == 0 && !sample.whole()) {
            throw TextSample.recordTooLong();
        }
        if (shape.hasValuesAsKeys()) {
            throw new BadFileException(
                    "has records whose keys look like values, such as numbers, dates or addresses",
                    "Write one object for each row, with the columns' names as its keys.");
        }
        List<Field> fields = shape.fields();
        Limits.checkColumns(new Schema(fields).columns().size());
        return new FileSchema(fields, sample.scale(rows), sample.whole(), List.of(), null);
    }

    private static long read(TextSample sample, JsonShape shape) {
        long rows = 0;
        int recordLine = 0;
        try (JsonParser parser = MAPPER.createParser(sample.text().toCharArray())) {
            JsonToken token = parser.nextToken();
            boolean inArray = token == JsonToken.START_ARRAY;
            for (token = inArray ? parser.nextToken() : token; token != null; token = parser.nextToken()) {
                if (inArray && token == JsonToken.END_ARRAY) {
                    inArray = false;
                    continue;
                }
                recordLine = parser.currentTokenLocation().getLineNr();
                if (token != JsonToken.START_OBJECT) {
                    throw new BadFileException(
                            "has something other than an object on line " + recordLine,
                            "Write one JSON object on each line.");
                }
                JsonNode record = MAPPER.readTree(parser);
                shape.add(record);
                rows++;
                recordLine = 0;
            }
        } catch (StreamConstraintsException excessive) {
            throw String.valueOf(excessive.getMessage()).contains("nesting depth")
                    ? Limits.tooDeep()
                    : new BadFileException("has an overlong key or number", "Leave the dataset out with exclude.");
        } catch (JsonProcessingException invalid) {
            boolean cut = !sample.whole()
                    && invalid.getLocation().getCharOffset() >= sample.text().length() - CUT_WORD;
            if (!cut) {
                int line = recordLine > 0 ? recordLine : invalid.getLocation().getLineNr();
                throw new BadFileException(
                        "is not valid JSON in the record on line " + line,
                        "Mend or remove that record, or wait for the file's writer to finish.");
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return rows;
    }
}
