package dev.cadastre.core.importing;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.FileText;
import dev.cadastre.core.governance.FileWrites;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.GovernanceFormats;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.Inheritable;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.match.ColumnMatch;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.rules.Commands;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.sync.NewEntries;
import dev.cadastre.core.text.TextFile;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Edits;
import dev.cadastre.core.yaml.Node;
import dev.cadastre.core.yaml.YamlReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out one table's file from all that the input says about it. */
final class TableImport {
    private static final Node.Mapping NO_KEYS = new Node.Mapping(List.of(), 1);

    final Merge merge;
    private final Import run;
    private final DatasetName dataset;
    private final String path;
    private final @Nullable ObservedDataset table;
    private final List<TableStatement> statements;
    private final Edits edits = GovernanceFormats.tableEdits().spread();
    private final Map<String, List<ColumnPath>> changedColumns = new LinkedHashMap<>();

    TableImport(Import run, DatasetName dataset, List<TableStatement> statements) {
        this.run = run;
        this.dataset = dataset;
        this.path = run.estate.governance().layout().fileOf(dataset);
        this.table = run.estate.observed().get(dataset);
        this.statements = statements;
        this.merge = new Merge(run.options);
    }

    Optional<FileChange> change() {
        if (run.estate.governance().isQuarantine(dataset)) {
            statements.stream()
                    .flatMap(statement -> Stream.concat(Stream.of(statement), statement.columns.stream()))
                    .filter(statement -> statement.said.stream().anyMatch(said -> said.force() != Force.FILL))
                    .forEach(statement -> merge.remarks.add(Remark.unplaced(
                            statement.where,
                            dataset + " is a quarantine table, and has no file.",
                            "Describe the table whose rows it holds.")));
            return Optional.empty();
        }
        // So it is with most tables of an export that comes back, and their files need not be read again.
        if (table != null && statements.stream().allMatch(TableStatement::saysNothing)) {
            return Optional.empty();
        }
        try {
            return edit();
        } catch (CadastreException failure) {
            throw new CadastreException(
                    failure.code(), "Nothing was imported. " + path + ": " + failure.problem(), failure.remedy());
        }
    }

    private Optional<FileChange> edit() {
        Governance governance = run.estate.governance();
        byte[] before = FileWrites.read(governance.layout().resolve(path));
        TextFile start =
                before == null ? TextFile.of(blankFile(governance.defaultsOf(dataset))) : TextFile.decode(before);
        FileText text = new FileText(start, path, dataset, governance);
        Node.Mapping content = YamlReader.parse(start.text()) instanceof Node.Mapping keys ? keys : NO_KEYS;
        List<String> details = new ArrayList<>();
        if (before == null && table == null) {
            details.add("planned");
        }
        TableKeys own = new TableKeys(dataset, content, run.defaultsAbove(dataset), merge, run.statements.renewer);
        List<String> keys = own.edit(tableKeys(text.file()), before == null, edits.root());
        keys.addAll(own.withdraw(
                statements.stream()
                        .flatMap(statement -> statement.withdrawn.stream())
                        .collect(Collectors.toSet()),
                statements.stream()
                        .flatMap(statement -> statement.said.stream())
                        .map(Said::label)
                        .collect(Collectors.toSet()),
                edits.root()));
        if (!keys.isEmpty()) {
            details.add(String.join(", ", keys));
        }
        editColumns(text.file(), content.items("columns"), own);
        changedColumns.forEach((key, columns) -> details.add(key + " of " + Words.list(columns, 6)));
        text.apply(edits);
        return details.isEmpty()
                ? Optional.empty()
                : Optional.of(new FileChange(dataset, path, before, text.bytes(), details));
    }

    private String blankFile(Inheritable inherited) {
        if (table == null) {
            return NewEntries.plannedFile(inherited);
        }
        boolean byName = statements.stream()
                .flatMap(statement -> statement.said.stream())
                .anyMatch(said -> said.key().equals("identity") && Values.same("identity", "name", said.value()));
        return NewEntries.file(table, byName ? inherited.withIdentity(Identity.NAME) : inherited);
    }

    private List<Said> tableKeys(TableFile file) {
        Stream<Said> valid = statements.stream()
                .flatMap(statement -> statement.said.stream())
                .flatMap(said -> said.key().equals("owner")
                                && !said.value().equals(file.settings().ownerName())
                        ? run.teams.owner(said, merge.remarks).stream()
                        : Stream.of(said))
                .flatMap(said -> merge.valid(said, this::check, dataset).stream());
        return merge.agreed(valid, dataset);
    }

    private void editColumns(TableFile file, List<Node> items, TableKeys own) {
        List<ColumnStatement> columns = statements.stream()
                .flatMap(statement -> statement.columns.stream())
                .toList();
        TableMatch match = table == null ? null : TableMatch.of(file, table, Identity.ID);
        if (match != null && !columns.isEmpty() && !match.reassigned().isEmpty()) {
            merge.remarks.add(Remark.unplaced(
                    columns.get(0).where,
                    dataset + " was made again with other ids, so its columns were left out.",
                    "Run " + Commands.on("sync --rekey", dataset) + " first."));
            return;
        }
        ColumnFinder finder = new ColumnFinder(file, match, merge.remarks);
        Map<ColumnPath, ColumnFinder.Target> targets = new LinkedHashMap<>();
        Map<ColumnPath, List<ColumnStatement>> stated = new HashMap<>();
        for (ColumnStatement column : columns) {
            ColumnFinder.Target target = finder.find(column);
            if (target != null) {
                column.placed = target.path();
                targets.put(target.path(), target);
                stated.computeIfAbsent(target.path(), unused -> new ArrayList<>(1))
                        .add(column);
            }
        }
        boolean withIds = match != null && !match.byName();
        targets.forEach((name, target) -> editColumn(target, requireNonNull(stated.get(name)), items, withIds, own));
    }

    private void editColumn(
            ColumnFinder.Target target,
            List<ColumnStatement> stated,
            List<Node> items,
            boolean withIds,
            TableKeys own) {
        String subject = dataset + "." + target.path();
        ColumnEntry entry = target.entry();
        Column field = target.field();
        ColumnKeys keys = new ColumnKeys(
                subject,
                entry,
                entry == null ? NO_KEYS : (Node.Mapping) items.get(entry.index()),
                entry != null && own.wroteLevel(target.path(), entry.classification()),
                merge);
        keys.take(merge.agreed(
                stated.stream().flatMap(column -> column.said.stream()).flatMap(said -> valid(said, subject).stream()),
                subject));
        if (entry == null && field == null) {
            keys.labels.add(0, "planned entry");
        }
        if (keys.labels.isEmpty()) {
            return;
        }
        Optional.ofNullable(keys.changes.get("classification"))
                .ifPresent(level -> own.noteLevel(target.path(), level, edits.root()));
        keys.labels.forEach(label -> changedColumns
                .computeIfAbsent(label, unused -> new ArrayList<>())
                .add(target.path()));
        if (entry == null) {
            Map<String, Object> values =
                    field == null ? plannedEntry(target.path(), stated.get(0).type) : NewEntries.entry(field, withIds);
            keys.changes.entrySet().stream()
                    .filter(change -> !Values.isEmpty(change.getValue()))
                    .forEach(change -> values.put(change.getKey(), change.getValue()));
            edits.addAfter(-1, values);
            return;
        }
        Edits.Keys item = edits.item(entry.index());
        keys.changes.forEach((key, value) -> Merge.write(item, key, value));
        if (field != null && target.status() == ColumnMatch.Status.UNKEYED) {
            item.set("id", requireNonNull(field.id()));
        } else if (field != null && target.status() == ColumnMatch.Status.RENAMED && ColumnFinder.isBlank(entry)) {
            // Nothing was reviewed under the old name, so there is no rename to settle.
            item.set("name", field.path().toString());
        } else if (target.status() == ColumnMatch.Status.RENAMED) {
            merge.remarks.add(Remark.note(
                    stated.get(0).where,
                    "The entry of " + subject + " is still named " + entry.name() + ", and does not count yet.",
                    "Read it again in " + path + ", then change its name."));
        }
    }

    private Map<String, Object> plannedEntry(ColumnPath name, @Nullable String type) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("name", name.toString());
        if (type != null) {
            entry.put("type", type);
        }
        entry.put("classification", "");
        entry.put("description", "");
        if (table != null) {
            entry.put("planned", true);
        }
        return entry;
    }

    private Optional<Said> valid(Said said, String subject) {
        if (!said.key().equals("classification") || Values.isEmpty(said.value())) {
            return merge.valid(said, (keys, faults) -> check(asColumn(keys), faults), subject);
        }
        Classification level =
                run.estate.project().imports().levelOf(said.value().toString());
        if (level == null) {
            merge.remarks.add(
                    Remark.unplaced(
                            said.where(),
                            "The classification " + Values.excerpt(said.value()) + " is unknown, and was left out.",
                            "Map it to public, internal, personal or sensitive under imports.classifications in cadastre.yaml."));
        }
        return Optional.ofNullable(level).map(known -> said.with(known.toString()));
    }

    /** Also against the limits on tags, and the contract of a landed table. */
    private void check(Map<String, Object> keys, Faults faults) {
        run.estate.governance().bind(dataset, Merge.parse(GovernanceFormats.TABLE, keys, faults), faults);
    }

    private static Map<String, Object> asColumn(Map<String, Object> keys) {
        Map<String, Object> entry = new LinkedHashMap<>(keys);
        entry.put("name", "column");
        return Map.of("columns", List.of(entry));
    }
}
