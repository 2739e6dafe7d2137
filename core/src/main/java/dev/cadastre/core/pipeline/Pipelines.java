package dev.cadastre.core.pipeline;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Utf8Paths;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.sql.SqlStatement;
import dev.cadastre.core.text.BadTextException;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.FileTree;
import dev.cadastre.core.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * A project's pipelines.
 *
 * @param all those that write something, by name. One that could not be parsed is among them
 * @param faults a {@code file-invalid} for each file that is no pipeline
 * @param models what was imported from dbt, by its files. These are followed, and never run
 */
public record Pipelines(List<Pipeline> all, List<Finding> faults, Map<String, Model> models) {
    public static final String FOLDER = "pipelines";
    public static final Pipelines NONE = new Pipelines(List.of(), List.of(), Map.of());

    private static final String ENDING = ".sql";

    public static Pipelines read(Project project) {
        Path folder = project.folder().resolve(FOLDER);
        Pipelines read = new Pipelines(new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
        read.models.putAll(ModelFiles.read(project.folder(), read::fault));
        if (!Files.isDirectory(folder)) {
            return read;
        }
        for (String file : read.list(folder)) {
            try {
                read.add(
                        project,
                        file,
                        TextFile.readBytes(Utf8Paths.resolve(project.folder(), file), SqlFile.MAX_BYTES));
            } catch (IOException e) {
                read.unreadable(file, e);
            } catch (BadTextException tooLarge) {
                read.fault(file, tooLarge);
            }
        }
        return read;
    }

    /** Whether a path, relative to the project's folder, is where a pipeline lies. */
    public static boolean isPipeline(String file) {
        return file.startsWith(FOLDER + "/")
                && !file.contains("/.")
                && file.toLowerCase(Locale.ROOT).endsWith(ENDING);
    }

    /** These pipelines, with some files as they once were. A file without content did not exist. */
    public Pipelines with(Project project, Map<String, byte[]> contents) {
        Pipelines other = new Pipelines(new ArrayList<>(all), new ArrayList<>(), new TreeMap<>(models));
        other.models.keySet().removeAll(contents.keySet());
        other.all.removeIf(pipeline -> contents.containsKey(pipeline.place().file()));
        contents.forEach((file, content) -> other.add(project, file, content));
        return other;
    }

    /** These pipelines, with other models. */
    public Pipelines withModels(Collection<Model> others) {
        Map<String, Model> byFile = new TreeMap<>();
        others.forEach(model -> byFile.put(ModelFiles.fileOf(model), model));
        return new Pipelines(all, faults, byFile);
    }

    private List<String> list(Path folder) {
        try {
            return FileTree.list(folder).stream()
                    .map(file -> FOLDER + "/" + file)
                    .filter(Pipelines::isPipeline)
                    .toList();
        } catch (IOException e) {
            unreadable(FOLDER, e);
        }
        return List.of();
    }

    private void add(Project project, String file, byte[] content) {
        try {
            if (ModelFiles.isModel(file)) {
                models.put(file, ModelFiles.parse(content));
                return;
            }
            SqlFile sql = SqlFile.of(
                    TextFile.decode(content).text(), project.lineage().pipelineDialect());
            // A file that is all comments is a pipeline that has been switched off.
            if (!sql.statements().isEmpty()) {
                SqlStatement statement = theOneThatWrites(sql.statements());
                String name = file.substring(FOLDER.length() + 1, file.length() - ENDING.length());
                all.add(new Pipeline(name, new Place(file, statement.line()), sql.text(), sql.dialect(), statement));
            }
        } catch (BadTextException bad) {
            fault(file, bad);
        }
    }

    private static SqlStatement theOneThatWrites(List<SqlStatement> statements) {
        if (statements.size() > 1) {
            throw new BadTextException(
                    statements.get(1).line(),
                    "A second statement starts here, and a pipeline is one statement.",
                    "Give each a file of its own. CREATE OR REPLACE TABLE needs no DROP before it.");
        }
        SqlStatement statement = statements.get(0);
        if (statement.writesSeveralTables()) {
            throw new BadTextException(
                    statement.line(),
                    "The statement writes several tables, and a pipeline writes one.",
                    "Give each table a pipeline of its own.");
        }
        if (statement.target() != null) {
            return statement;
        }
        SqlStatement.Problem problem = statement.problem();
        throw problem == null
                ? new BadTextException(
                        statement.line(),
                        "The statement fills no table from a query.",
                        "Start it with CREATE OR REPLACE TABLE namespace.name AS, or move the file out of pipelines/.")
                : new BadTextException(
                        problem.line(),
                        "It cannot be told which table the statement writes. " + problem.message(),
                        "Correct the SQL, or name its dialect in a first line such as `-- dialect: spark`.");
    }

    private void unreadable(String file, IOException failure) {
        fault(
                file,
                new BadTextException(
                        1, "It cannot be read: " + FileErrors.reason(failure) + ".", FileErrors.REMEDY_IF_UNREADABLE));
    }

    private void fault(String file, BadTextException bad) {
        faults.add(Finding.of(Code.FILE_INVALID, null, new Place(file, bad.line()), bad.problem(), bad.remedy()));
    }
}
