package dev.cadastre.core.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.AtomicFiles;
import dev.cadastre.core.text.BadTextException;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.Hashes;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.TextFile;
import dev.cadastre.core.text.Tree;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** The files under evals/, one for each model and prompt that was measured. They belong in git. */
public final class Measurements {
    private static final int VERSION = 1;
    private static final int MOST_BYTES = 64 << 20;

    private Measurements() {}

    /** Gives the file's path in the project. */
    public static String write(Project project, ModelVersion version, Map<String, Object> figures) {
        Json.Members content = Json.object().with("version", VERSION).with("measured", version.json());
        figures.forEach(content::with);
        StringWriter text = new StringWriter();
        Json.print(content, text);
        AtomicFiles.write(
                project.folder().resolve(fileOf(version)), text.toString().getBytes(UTF_8));
        return fileOf(version);
    }

    /** Throws unless this very model, revision and prompt have been measured. */
    public static void require(Project project, ModelVersion version) {
        String name = fileOf(version);
        Path file = project.folder().resolve(name);
        Tree content = Files.exists(file) ? read(file, name) : new Tree(null);
        if (requireNonNullElse(content.get("version").whole(), VERSION) > VERSION) {
            throw new CadastreException(
                    ErrorCode.FILE_INVALID, name + " was written by a newer release.", "Upgrade Cadastre.");
        }
        if (!ModelVersion.of(content.get("measured")).equals(version)) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "The model " + version + ", has not been measured on this project.",
                    "Run `cadastre eval` with the same options, and commit " + name
                            + ". Or add --unmeasured or --no-model.");
        }
    }

    private static Tree read(Path file, String name) {
        try {
            return Tree.parse(TextFile.read(file, MOST_BYTES).text());
        } catch (BadTextException e) {
            throw e.in(name);
        } catch (UncheckedIOException notJson) {
            throw new CadastreException(
                    ErrorCode.FILE_INVALID, name + " is not JSON.", "Run `cadastre eval` to write it again.");
        } catch (IOException e) {
            throw FileErrors.cannot("read", file, e);
        }
    }

    private static String fileOf(ModelVersion version) {
        String name = version.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9.]+", "-");
        return "evals/" + name.substring(Math.max(0, name.length() - 60)).replaceFirst("^[.-]+", "") + "-"
                + Hashes.shortHex(Json.oneLine(version.json())) + ".json";
    }
}
