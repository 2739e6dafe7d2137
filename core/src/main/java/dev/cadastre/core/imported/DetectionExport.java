package dev.cadastre.core.imported;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.cadastre.core.text.BadTextException;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Reads an export in CSV, JSON or JSON Lines. Only the cells with a known heading are kept, and so no sample. */
public final class DetectionExport {
    private static final String HEADINGS =
            "It needs schema_name, table_name, column_name and class_tag, as in Databricks' system.data_classification.results; or dataset, column and class.";
    private static final Set<String> WRAPPERS = Set.of("detections", "results", "rows", "data");
    private static final Pattern JSON_START = Pattern.compile("\\s*(\\{|\\[\\s*[{\\]/]|/[/*])");

    /** Gives each row of a CSV text, with the line that it starts on. */
    public interface CsvReader {
        void forEachRow(String text, BiConsumer<Integer, List<String>> action);
    }

    private final List<Reported> reported = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private int width;
    private boolean hasClasses;

    private DetectionExport() {}

    /** Throws a {@link BadTextException} at the first fault, so that a broken file changes nothing. */
    public static List<Reported> read(String text, CsvReader csv) {
        DetectionExport export = new DetectionExport();
        boolean json = JSON_START.matcher(text).lookingAt();
        if (json) {
            export.readJson(text);
        } else {
            csv.forEachRow(text, export::row);
        }
        if (!export.hasClasses && !(json && export.reported.isEmpty())) {
            throw new BadTextException(1, "The file does not have the headings of an export of detections.", HEADINGS);
        }
        return export.reported;
    }

    private void row(int line, List<String> cells) {
        if (positions.isEmpty()) {
            findHeadings(line, cells);
            return;
        }
        if (cells.size() < width || cells.stream().skip(width).anyMatch(cell -> !cell.isEmpty())) {
            throw new BadTextException(
                    line,
                    "This row has " + Words.count(cells.size(), "cell") + ", and the headings have " + width + ".",
                    "Check its quotes, or export again without the samples column, which is not needed.");
        }
        Map<String, String> named = new HashMap<>();
        positions.forEach((meaning, position) -> named.put(meaning, cells.get(position)));
        boolean headingsAgain = named.entrySet().stream()
                .allMatch(cell -> cell.getKey().equals(ReportedReader.meaning(cell.getValue())));
        if (!headingsAgain) {
            reported.add(ReportedReader.read(line, named));
        }
    }

    /** Rows above the headings are a title. */
    private void findHeadings(int line, List<String> cells) {
        Map<String, Integer> found = new HashMap<>();
        String repeated = null;
        for (int position = 0; position < cells.size(); position++) {
            String meaning = ReportedReader.meaning(cells.get(position));
            if (meaning != null && found.put(meaning, position) != null) {
                repeated = meaning;
            }
            width = cells.get(position).isEmpty() ? width : position + 1;
        }
        if (ReportedReader.suffice(found.keySet())) {
            if (repeated != null) {
                throw new BadTextException(
                        line, "Two headings stand for the " + repeated + ".", "Remove one of the two columns.");
            }
            positions.putAll(found);
            noteClasses(found.keySet());
        }
    }

    private void readJson(String text) {
        try (JsonParser parser = Json.parser(text)) {
            while (parser.nextToken() != null) {
                readValue(parser);
            }
        } catch (IOException broken) {
            // The parser's own message quotes the text.
            int line = broken instanceof JsonProcessingException known && known.getLocation() != null
                    ? known.getLocation().getLineNr()
                    : 1;
            throw new BadTextException(
                    line, "The file is not valid JSON.", "Correct this line, or export the file again.");
        }
    }

    private void readValue(JsonParser parser) throws IOException {
        int line = parser.currentTokenLocation().getLineNr();
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                readValue(parser);
            }
            return;
        }
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new BadTextException(line, "Each detection must be a JSON object.", HEADINGS);
        }
        Map<String, String> cells = new HashMap<>();
        boolean wrapper = false;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            String meaning = ReportedReader.meaning(key);
            if (token == JsonToken.START_ARRAY && WRAPPERS.contains(key)) {
                wrapper = true;
                readValue(parser);
            } else if (meaning == null) {
                parser.skipChildren();
            } else if (token.isStructStart()
                    || cells.put(meaning, token == JsonToken.VALUE_NULL ? "" : parser.getText()) != null) {
                throw new BadTextException(
                        line,
                        "This detection has more than one " + meaning + ".",
                        "Write one object for each column and class.");
            }
        }
        if (!wrapper) {
            noteClasses(cells.keySet());
            reported.add(ReportedReader.read(line, cells));
        }
    }

    private void noteClasses(Set<String> meanings) {
        hasClasses |= meanings.contains("class") || meanings.contains("class_tag");
    }
}
