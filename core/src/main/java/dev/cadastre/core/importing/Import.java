package dev.cadastre.core.importing;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Renames;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.FileWrites;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Inheritable;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Node;
import dev.cadastre.core.yaml.YamlBlocks;
import dev.cadastre.core.yaml.YamlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Places a reader's statements on datasets, works out the files, and writes all of them or none. */
public final class Import {
    final Estate estate;
    final Statements statements;
    final ImportOptions options;
    final TeamEdits teams;
    private final TableFinder finder;
    private final Layout layout;
    private final Merge merge;
    private final Map<List<String>, Node.Mapping> defaults = new HashMap<>();

    /** All that is kept of the work on one table, since there may be thousands. */
    private record Outcome(Optional<FileChange> change, List<Remark> remarks) {}

    private Import(TableFinder finder, Statements statements, ImportOptions options) {
        this.finder = finder;
        this.estate = finder.estate();
        this.statements = statements;
        this.options = options;
        this.layout = estate.governance().layout();
        this.merge = new Merge(options);
        Teams known = estate.governance().teams();
        if (known == null) {
            throw refusal(fault(finding -> finding.place().file().equals(layout.teams())));
        }
        this.teams = new TeamEdits(layout, known, statements.teams);
        layout.defaults().forEach((folder, file) -> {
            if (layout.readAnyForm(file) instanceof Node.Mapping keys) {
                defaults.put(folder, keys);
            }
        });
    }

    /** Throws, and leaves every file as it was, when one that it needs is invalid or a source unread. */
    public static ImportReport run(TableFinder finder, Statements statements, ImportOptions options) {
        return new Import(finder, statements, options).run();
    }

    private ImportReport run() {
        Map<DatasetName, List<TableStatement>> placed = place();
        List<Outcome> tables = List.of();
        List<FileChange> changes = new ArrayList<>();
        if (statements.tables.isEmpty() || !placed.isEmpty()) {
            teams.change(merge).ifPresent(changes::add);
            // The paths of new files are chosen in order, so that the same input gives the same ones.
            placed.keySet().forEach(layout::fileOf);
            tables = List.copyOf(placed.entrySet()).parallelStream()
                    .map(table -> outcome(table.getKey(), table.getValue()))
                    .toList();
            tables.forEach(table -> table.change().ifPresent(changes::add));
            statements.files.forEach(
                    (path, content) -> ownFile(path, content.get()).ifPresent(changes::add));
        }
        if (!options.dryRun()) {
            FileWrites.write(changes, layout, "imported");
        }
        List<Remark> remarks = new ArrayList<>(statements.remarks);
        remarks.addAll(merge.remarks);
        tables.forEach(table -> remarks.addAll(table.remarks()));
        return new ImportReport(
                options.dryRun(),
                statements.tables.size(),
                List.copyOf(placed.keySet()),
                changes,
                ImportReport.listed(remarks));
    }

    private Outcome outcome(DatasetName dataset, List<TableStatement> stated) {
        TableImport table = new TableImport(this, dataset, stated);
        return new Outcome(table.change(), table.merge.remarks);
    }

    private Map<DatasetName, List<TableStatement>> place() {
        Map<DatasetName, List<TableStatement>> placed = new TreeMap<>();
        for (TableStatement table : statements.tables) {
            TableFinder.Found found =
                    table.mayPlan ? finder.findOrPlan(table.source, table.path) : finder.find(table.source, table.path);
            if (found.dataset() == null) {
                merge.remarks.add(Remark.unplaced(
                        table.where, found.problem(), finder.suggest(table.path).orElse(found.remedy())));
            } else {
                placed.computeIfAbsent(found.dataset(), unused -> new ArrayList<>(1))
                        .add(table);
            }
        }
        // A table that the input also names is not the one that it misspells.
        Misspellings others = new Misspellings(
                placed.keySet().stream()
                        .filter(name -> !finder.isKnown(name))
                        .map(DatasetName::toString)
                        .toList(),
                finder.known().stream()
                        .filter(name -> !placed.containsKey(name))
                        .map(DatasetName::toString));
        Renames renames = new Renames(estate);
        placed.entrySet().removeIf(table -> {
            Optional<Remark> obstacle =
                    obstacle(table.getKey(), table.getValue().get(0).where, others, renames);
            obstacle.ifPresent(merge.remarks::add);
            return obstacle.isPresent();
        });
        placed.forEach(this::noteSeveralDatabases);
        placed.forEach((dataset, tables) -> tables.forEach(table -> table.placed = dataset));
        return placed;
    }

    private Optional<Remark> obstacle(DatasetName name, Where where, Misspellings others, Renames renames) {
        if (estate.governance().isInDoubt(name)) {
            throw refusal(fault(finding -> name.equals(finding.dataset())));
        }
        TableFile former = renames.formerFile(name);
        if (former != null) {
            return Optional.of(Remark.unplaced(
                    where,
                    name + " was renamed, and its file is still that of " + former.dataset() + ".",
                    "Run `cadastre sync` first."));
        }
        if (finder.isKnown(name)) {
            return Optional.empty();
        }
        if (layout.tables().containsKey(name)) {
            return Optional.of(Remark.unplaced(
                    where,
                    name + " has a file, but is no longer in its source.",
                    "Run `cadastre check` to see whether it was renamed or dropped."));
        }
        return others.meantBy(name.toString())
                .map(meant -> Remark.unplaced(
                        where,
                        name + " does not exist, and looks like a misspelling of " + meant + ".",
                        "Correct it. If it is a new table, write planned: true into " + layout.fileOf(name)
                                + " first."));
    }

    private Optional<FileChange> ownFile(String path, byte[] content) {
        Path file = layout.resolve(path);
        if (!file.normalize().startsWith(estate.project().folder().normalize())) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "Nothing was imported. " + Words.excerpt(path) + " lies outside the project.",
                    "Correct the name that it comes from.");
        }
        byte[] before = FileWrites.read(file);
        return Arrays.equals(before, content)
                ? Optional.empty()
                : Optional.of(new FileChange(null, path, before, content, List.of()));
    }

    /** What a table inherits from, nearest first: its contract, and each _defaults.yaml. */
    List<Node.Mapping> defaultsAbove(DatasetName dataset) {
        List<String> folder = Governance.folderOf(dataset);
        Stream<Node.Mapping> files = IntStream.rangeClosed(0, folder.size())
                .boxed()
                .flatMap(up -> Stream.ofNullable(defaults.get(folder.subList(0, folder.size() - up))));
        Inheritable inherited = estate.governance().defaultsOf(dataset);
        return (inherited.entity() == null ? files : Stream.concat(Stream.of(terms(inherited)), files)).toList();
    }

    private static Node.Mapping terms(Inheritable landed) {
        return (Node.Mapping) YamlReader.parse(YamlBlocks.document(Map.of(
                "owner", requireNonNullElse(landed.ownerName(), ""),
                "domain", requireNonNullElse(landed.domainName(), ""),
                "tier", Words.spelling(landed.tier()),
                "tags", landed.tags())));
    }

    /** The tables of dev and prod have the same names, and one's statements must not pass for the other's unseen. */
    private void noteSeveralDatabases(DatasetName dataset, List<TableStatement> tables) {
        Map<String, Where> databases = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        tables.stream()
                .filter(table -> table.path.size() > dataset.path().size())
                .forEach(table -> databases.putIfAbsent(
                        NameSyntax.join(table.path.subList(
                                0, table.path.size() - dataset.path().size())),
                        table.where));
        if (databases.size() > 1) {
            databases
                    .values()
                    .forEach(where -> merge.remarks.add(Remark.note(
                            where,
                            "Tables of " + Words.list(databases.keySet(), 5) + " were all taken for " + dataset + ".",
                            "Leave out those that are other tables.")));
        }
    }

    private Finding fault(Predicate<Finding> likeliest) {
        List<Finding> faults = estate.governance().faults();
        return faults.stream().filter(likeliest).findFirst().orElse(faults.get(0));
    }

    static CadastreException refusal(Finding fault) {
        return new CadastreException(
                ErrorCode.FILE_INVALID,
                "Nothing was imported. " + fault.place() + ": " + fault.message(),
                fault.remedy());
    }
}
