package dev.cadastre.core.governance;

import dev.cadastre.core.contract.Contracts;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.FileFormat;
import dev.cadastre.core.shape.TagLimits;
import dev.cadastre.core.source.Scope;
import dev.cadastre.core.text.BadTextException;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Staging;
import dev.cadastre.core.yaml.Node;
import dev.cadastre.core.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which files lie under governance/, before any is read, and where a new one goes. */
public final class Layout {
    private final Path projectFolder;
    private final Staging staging;
    private final @Nullable Home project;
    private final @Nullable Set<String> sources;
    private final Map<DatasetName, String> tables = new LinkedHashMap<>();
    private final Map<List<String>, String> defaults = new LinkedHashMap<>();
    private final List<Finding> faults = new ArrayList<>();
    private final Set<DatasetName> contested = new HashSet<>();
    private final List<String> doubtfulFolders = new ArrayList<>();
    private final List<String> folders = new ArrayList<>();
    private Map<String, byte[]> overlay = Map.of();
    private @Nullable String teams;
    private @Nullable String metrics;
    private @Nullable String access;
    private @Nullable String accessTests;
    private @Nullable FilePlacer placer;
    private @Nullable Contracts contracts;

    private Layout(Path projectFolder, @Nullable Home project) {
        this.projectFolder = projectFolder;
        this.staging = new Staging(projectFolder);
        this.project = project;
        this.sources = project == null ? null : project.sourceNames();
    }

    public static Layout of(Home project) {
        return of(project.folder(), project);
    }

    /** Takes every folder for a source's, for when cadastre.yaml cannot say which there are. */
    public static Layout ofAnySource(Path projectFolder) {
        return of(projectFolder, null);
    }

    private static Layout of(Path projectFolder, @Nullable Home project) {
        Layout layout = new Layout(projectFolder, project);
        Path root = projectFolder.resolve(Role.FOLDER);
        if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
            layout.list(root, Role.FOLDER, new HashSet<>());
        }
        return layout;
    }

    /** This layout, with some files as they once were. A file without content did not exist. */
    public Layout with(Map<String, byte[]> contents) {
        Layout other = new Layout(projectFolder, project);
        other.overlay = contents;
        Stream.of(
                        tables.values().stream(),
                        defaults.values().stream(),
                        Stream.ofNullable(teams),
                        Stream.ofNullable(metrics),
                        Stream.ofNullable(access),
                        Stream.ofNullable(accessTests))
                .flatMap(files -> files)
                .filter(file -> !contents.containsKey(file))
                .forEach(file -> other.add(file, Role.of(file)));
        contents.forEach((file, content) -> {
            if (content.length > 0) {
                other.add(file, Role.of(file));
            }
        });
        return other;
    }

    /** Checks one of its files. The result is only as sound as {@code faults} is empty. */
    public Node.Mapping read(FileFormat format, String file, Faults faults) {
        byte[] content = overlay.get(file);
        return content == null ? format.read(resolve(file), faults) : format.parse(content, faults);
    }

    /** One of its files in whatever form it has. Null when it cannot be read as YAML. */
    public @Nullable Node readAnyForm(String file) {
        byte[] content = overlay.get(file);
        try {
            return content == null ? YamlReader.read(resolve(file)) : YamlReader.parse(content);
        } catch (BadTextException | IOException unreadable) {
            return null;
        }
    }

    /** Each table's file, relative to the project's folder. */
    public Map<DatasetName, String> tables() {
        return tables;
    }

    /** The tables of one source that have a file, as far as a scope reaches. */
    public Set<DatasetName> tablesIn(String source, Scope scope) {
        Set<DatasetName> names = new HashSet<>();
        for (DatasetName name : tables.keySet()) {
            if (name.source().equals(source) && scope.contains(name)) {
                names.add(name);
            }
        }
        return names;
    }

    /** The file that a dataset has, or else the one that it should get. */
    public synchronized String fileOf(DatasetName dataset) {
        String file = tables.get(dataset);
        if (file != null) {
            return file;
        }
        if (placer == null) {
            placer = new FilePlacer(folders, tables.values());
        }
        return placer.place(dataset);
    }

    /** The first line of a dataset's file, or where its file belongs. */
    public Place placeOf(DatasetName dataset) {
        return new Place(fileOf(dataset), tables.containsKey(dataset) ? 1 : null);
    }

    public Path resolve(String file) {
        return Utf8Paths.resolve(projectFolder, file);
    }

    /** What writes the project's files. */
    public Staging staging() {
        return staging;
    }

    /** Each _defaults.yaml, under its folder as {@link Role.Defaults} gives it. */
    public Map<List<String>, String> defaults() {
        return defaults;
    }

    public @Nullable String teams() {
        return teams;
    }

    public @Nullable String metrics() {
        return metrics;
    }

    public @Nullable String access() {
        return access;
    }

    public @Nullable String accessTests() {
        return accessTests;
    }

    /** Null when cadastre.yaml cannot say which there are. */
    public @Nullable Set<String> sources() {
        return sources;
    }

    /** The ingestion contracts, which are read when they are first asked for. */
    public synchronized Contracts contracts() {
        if (contracts == null) {
            contracts = contractsWith(overlay);
        }
        return contracts;
    }

    /** The contracts alone, without a look at governance/. */
    public static Contracts contractsOf(Home project) {
        return new Layout(project.folder(), project).contracts();
    }

    /** The contracts, with some files as they once were. */
    public Contracts contractsWith(Map<String, byte[]> contents) {
        return Contracts.read(
                new Contracts.Setting(this::resolve, project == null ? null : project.sources(), tagLimits()),
                contents);
    }

    TagLimits tagLimits() {
        return project == null ? TagLimits.NONE : project.tagLimits();
    }

    List<Finding> faults() {
        return faults;
    }

    /** Whether it is open which file speaks for a dataset: there are two, or its folder is in doubt. */
    boolean isInDoubt(DatasetName dataset) {
        return contested.contains(dataset)
                || (!doubtfulFolders.isEmpty()
                        && doubtfulFolders.stream()
                                .anyMatch(folder -> fileOf(dataset).startsWith(folder + "/")));
    }

    private void list(Path folder, String relative, Set<Path> above) {
        SortedMap<String, Path> children = new TreeMap<>();
        Path real;
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            real = folder.toRealPath();
            if (above.contains(real)) {
                throw new FileSystemLoopException(relative);
            }
            entries.forEach(child -> children.put(Utf8Paths.nameOf(child), child));
        } catch (IOException e) {
            doubtfulFolders.add(relative);
            fault(
                    relative,
                    null,
                    "The folder cannot be listed: " + FileErrors.reason(e) + ".",
                    FileErrors.REMEDY_IF_UNREADABLE);
            return;
        }
        folders.add(relative);
        above.add(real);
        children.forEach((name, child) -> {
            String path = relative + "/" + name;
            Role role = Role.of(path);
            if (!(role instanceof Role.Ignored)) {
                add(path, role);
            } else if (!name.startsWith(".") && Files.isDirectory(child)) {
                list(child, path, above);
            } else {
                staging.notice(name, child);
            }
        });
        above.remove(real);
    }

    private void add(String file, Role role) {
        if (role instanceof Role.Table table && hasSource(file, table.dataset().source())) {
            if (isSecond(file, tables.putIfAbsent(table.dataset(), file), table.dataset())) {
                contested.add(table.dataset());
            }
        } else if (role instanceof Role.Defaults given
                && (given.folder().isEmpty() || hasSource(file, given.folder().get(0)))) {
            if (isSecond(file, defaults.putIfAbsent(given.folder(), file), null)) {
                doubtfulFolders.add(file.substring(0, file.lastIndexOf('/')));
            }
        } else if (role instanceof Role.TeamList && !isSecond(file, teams, null)) {
            teams = file;
        } else if (role instanceof Role.MetricList && !isSecond(file, metrics, null)) {
            metrics = file;
        } else if (role instanceof Role.AccessPolicy && !isSecond(file, access, null)) {
            access = file;
        } else if (role instanceof Role.AccessTests && !isSecond(file, accessTests, null)) {
            accessTests = file;
        } else if (role instanceof Role.Stray stray) {
            fault(file, null, stray.problem(), stray.remedy());
        }
    }

    private boolean hasSource(String file, String source) {
        if (sources == null || sources.contains(source)) {
            return true;
        }
        fault(
                file,
                null,
                "The folder " + source + " is not a source in " + Home.FILE + ".",
                Spelling.suggest(source, sources));
        return false;
    }

    private boolean isSecond(String file, @Nullable String first, @Nullable DatasetName dataset) {
        if (first != null) {
            fault(file, dataset, "This file and " + first + " stand for the same thing.", "Merge them into one.");
        }
        return first != null;
    }

    private void fault(String file, @Nullable DatasetName dataset, String message, String remedy) {
        faults.add(Finding.of(Code.FILE_INVALID, dataset, new Place(file, 1), message, remedy));
    }
}
