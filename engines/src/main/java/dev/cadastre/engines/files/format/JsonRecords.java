package dev.cadastre.engines.files.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A JSON file's objects: one on each line, or laid out in any way, or in one array. */
public final class JsonRecords implements TextRecords {
    private static final ObjectReader READER =
            JsonSchema.MAPPER.readerFor(Map.class).with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final List<Supplier<Map<?, ?>>> first = new ArrayList<>();
    private final Set<Object> keys = new HashSet<>();

    /** How a record starts: with its line break and indentation, where it has a line of its own. */
    private String opening = "\n{";

    public JsonRecords(TextSample start) {
        String text = start.text();
        char[] characters = text.toCharArray();
        for (int at = text.indexOf('{'); at >= 0; ) {
            Parsed record = parse(characters, at);
            if (record == null) {
                // A record that is cut short is the last. After a damaged one, only a line's start is safe.
                int next = opening.length() > 1 ? text.indexOf(opening, at) : -1;
                at = next < 0 ? -1 : next + opening.length() - 1;
                continue;
            }
            if (first.size() < 2) {
                int line = text.lastIndexOf('\n', at);
                boolean ownLine = text.substring(line + 1, at).isBlank();
                opening = ownLine ? "\n" + text.substring(line + 1, at + 1) : "{";
            }
            first.add(record::members);
            keys.addAll(record.members().keySet());
            at = text.indexOf('{', record.end());
        }
    }

    @Override
    public List<Supplier<Map<?, ?>>> first() {
        return first;
    }

    @Override
    public List<Supplier<Map<?, ?>>> later(String piece, boolean last) {
        List<Supplier<Map<?, ?>>> records = new ArrayList<>();
        char[] characters = piece.toCharArray();
        boolean sure = opening.length() > 1;
        for (int at = piece.indexOf(opening); at >= 0; ) {
            Parsed record = parse(characters, at + opening.length() - 1);
            int next = at + 1;
            if (record != null && (sure || isTopLevel(record.members()))) {
                records.add(record::members);
                next = record.end();
            }
            at = piece.indexOf(opening, next);
        }
        return records;
    }

    @Override
    public void forEach(Reader whole, Consumer<Map<?, ?>> taker) throws IOException {
        try (MappingIterator<Map<?, ?>> records = READER.readValues(whole)) {
            while (records.hasNextValue()) {
                Map<?, ?> record = records.nextValue();
                taker.accept(record == null ? Map.of() : record);
            }
        } catch (JsonProcessingException invalid) {
            throw new BadFileException(
                    "is not valid JSON"
                            + (invalid.getLocation() == null
                                    ? ""
                                    : " near line " + invalid.getLocation().getLineNr()),
                    "Mend or remove that record, or wait for the file's writer to finish.");
        }
    }

    /** Within one long line, only its keys tell a record from an object inside one. */
    private boolean isTopLevel(Map<?, ?> members) {
        return 2 * members.keySet().stream().filter(keys::contains).count() > Math.max(keys.size(), members.size());
    }

    private record Parsed(Map<?, ?> members, int end) {}

    /** Null where the text is cut short or damaged. */
    private static @Nullable Parsed parse(char[] text, int at) {
        try (JsonParser parser = READER.createParser(text, at, text.length - at)) {
            Map<?, ?> members = READER.readValue(parser);
            return new Parsed(members, at + (int) parser.currentLocation().getCharOffset());
        } catch (IOException | NumberFormatException invalid) {
            return null;
        }
    }
}
