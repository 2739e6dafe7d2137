package dev.cadastre.core.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.text.AtomicFiles;
import dev.cadastre.core.text.BadTextException;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.TextFile;
import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A baseline as JSON, with one finding a line so that its diffs can be read. */
public final class BaselineFile {
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 256 << 20;
    private static final String REMEDY =
            "Restore it from git, or delete it and write it again with `cadastre check --baseline FILE`.";

    private final JsonParser json;

    private BaselineFile(JsonParser json) {
        this.json = json;
    }

    public static Baseline read(Path file) {
        try {
            return parse(TextFile.read(file, MAX_BYTES).text());
        } catch (BadTextException e) {
            throw e.in(file.toString());
        } catch (IOException e) {
            throw FileErrors.cannot("read the baseline", file, e);
        }
    }

    /** Reads a baseline's text, or throws a {@link BadTextException}. An empty text accepts nothing. */
    public static Baseline parse(String text) {
        try (JsonParser json = Json.parser(text)) {
            return text.isBlank() ? Baseline.EMPTY : new BaselineFile(json).baseline();
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw new BadTextException(line, "The baseline is not valid JSON.", REMEDY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void write(Path file, Baseline baseline) {
        write(file, baseline, MAX_BYTES);
    }

    /** One past the limit would stop every later check, even the one that could prune it. */
    static void write(Path file, Baseline baseline, int maxBytes) {
        StringJoiner lines = new StringJoiner(",\n", "{\"version\": " + VERSION + ", \"accepted\": [\n", "\n]}\n");
        baseline.entries().forEach(entry -> lines.add(Json.oneLine(toJson(entry))));
        byte[] content = lines.toString().getBytes(UTF_8);
        if (content.length > maxBytes) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "The baseline " + file + " was not written, as it would be larger than the limit of "
                            + (maxBytes >> 20) + " MiB.",
                    "Leave datasets out with `exclude`, or turn a rule off under `rules`, in cadastre.yaml.");
        }
        AtomicFiles.write(file, content);
    }

    private static Json.Members toJson(Accepted entry) {
        Json.Members fields = Json.object();
        entry.fields().forEach(field -> fields.with(field.name().toString(), field.id()));
        return Json.object()
                .with("dataset", entry.dataset())
                .with("code", entry.code())
                .withAny("fields", entry.fields().isEmpty() ? null : fields)
                .withAny("cause", entry.cause())
                .withAny("observed", entry.observed() ? true : null)
                .withAny("table_id", entry.tableId());
    }

    private Baseline baseline() throws IOException {
        List<Accepted> entries = null;
        require(json.nextToken() == JsonToken.START_OBJECT, "it is not an object");
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            json.nextToken();
            if (key.equals("version") && json.getValueAsDouble() > VERSION) {
                throw new BadTextException(
                        line(),
                        "The baseline has version " + json.getText() + ", and this Cadastre reads up to version "
                                + VERSION + ".",
                        "It was written by a newer release: upgrade Cadastre.");
            }
            if (key.equals("accepted")) {
                entries = entries();
            } else {
                json.skipChildren();
            }
        }
        require(entries != null, "it has no list of accepted findings");
        require(json.nextToken() == null, "it goes on after its end");
        return new Baseline(requireNonNull(entries));
    }

    private List<Accepted> entries() throws IOException {
        List<Accepted> entries = new ArrayList<>();
        require(json.currentToken() == JsonToken.START_ARRAY, "accepted is not a list");
        while (json.nextToken() != JsonToken.END_ARRAY) {
            try {
                entries.add(entry());
            } catch (IllegalArgumentException e) {
                throw wrong("a name is wrong, as " + e.getMessage());
            }
        }
        return entries;
    }

    private Accepted entry() throws IOException {
        require(json.currentToken() == JsonToken.START_OBJECT, "an entry is not an object");
        Map<String, String> texts = new HashMap<>();
        List<Accepted.FieldKey> fields = new ArrayList<>();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            JsonToken value = json.nextToken();
            if (key.equals("fields") && value == JsonToken.START_OBJECT) {
                for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    boolean hasId = json.nextToken() != JsonToken.VALUE_NULL;
                    Integer id = hasId ? Scalars.asWhole(json.getText()) : null;
                    require(!hasId || id != null, "a field's id is not a whole number");
                    fields.add(new Accepted.FieldKey(ColumnPath.parse(name), id));
                }
            } else if (value != JsonToken.VALUE_NULL) {
                require(
                        List.of("dataset", "code", "table_id", "cause", "observed")
                                        .contains(key)
                                && value.isScalarValue(),
                        "an entry cannot have this " + key);
                texts.put(key, json.getText().strip());
            }
        }
        String dataset = texts.get("dataset");
        String code = texts.get("code");
        if (dataset == null || code == null) {
            throw wrong("an entry lacks its dataset or its code");
        }
        return new Accepted(
                Code.find(code).orElseThrow(() -> wrong(Words.excerpt(code) + " is no code that this release knows")),
                DatasetName.parse(dataset),
                texts.get("table_id"),
                fields,
                texts.get("cause"),
                Boolean.parseBoolean(texts.get("observed")));
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw wrong(otherwise);
        }
    }

    private BadTextException wrong(String why) {
        return new BadTextException(line(), "This is not a baseline: " + why + ".", REMEDY);
    }

    private int line() {
        return Math.max(1, json.currentTokenLocation().getLineNr());
    }
}
