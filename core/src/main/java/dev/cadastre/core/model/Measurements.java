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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The files under evals/, one for each model and prompt that was measured. They belong in git. */
public final class Measurements {
    private static final int VERSION = 1;
    private static final int MOST_BYTES = 64 << 20;

    /** One of the files, by its path in the project. */
    public record Found(String file, ModelVersion model, Tree figures) {}

    private Measurements() {}

    /** By name. Another tool's JSON in that folder is passed over. */
    public static void forEach(Project project, Consumer<Found> action, Consumer<CadastreException> failures) {
        Path folder = project.folder().resolve("evals");
        List<Path> files = List.of();
        try (Stream<Path> listed = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            files = listed.filter(file -> file.toString().endsWith(".json") && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            failures.accept(FileErrors.cannot("list", folder, failure));
        }
        for (Path file : files) {
            String name = "evals/" + file.getFileName();
            try {
                Tree content = read(file, name);
                if (content.get("measured").isObject()) {
                    requireKnownVersion(content, name);
                    action.accept(new Found(name, ModelVersion.of(content.get("measured")), content));
                }
            } catch (CadastreException failure) {
                failures.accept(failure);
            }
        }
    }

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

    /** How many columns the record of this model, revision and prompt rests on; 0 when there is none. */
    public static int columnsMeasured(Project project, ModelVersion version) {
        return requireNonNullElse(
                recordOf(project, version).get("columns_measured").whole(), 0);
    }

    /** Throws unless this very model, revision and prompt have been measured. */
    public static void require(Project project, ModelVersion version) {
        if (!ModelVersion.of(recordOf(project, version).get("measured")).equals(version)) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "The model " + version + ", has not been measured on this project.",
                    "Run `cadastre eval` with the same options, and commit " + fileOf(version)
                            + ". Or add --unmeasured or --no-model.");
        }
    }

    private static Tree recordOf(Project project, ModelVersion version) {
        String name = fileOf(version);
        Path file = project.folder().resolve(name);
        Tree content = Files.exists(file) ? read(file, name) : new Tree(null);
        requireKnownVersion(content, name);
        return content;
    }

    private static void requireKnownVersion(Tree content, String name) {
        if (requireNonNullElse(content.get("version").whole(), VERSION) > VERSION) {
            throw new CadastreException(
                    ErrorCode.FILE_INVALID, name + " was written by a newer release.", "Upgrade Cadastre.");
        }
    }

    private static Tree read(Path file, String name) {
        try {
            return Tree.parse(TextFile.read(file, MOST_BYTES).text());
        } catch (BadTextException e) {
            throw e.in(name);
        } catch (UncheckedIOException notJson) {
            throw new CadastreException(
                    ErrorCode.FILE_INVALID, name + " is not JSON.", "Remove it, and run `cadastre eval` again.");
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
