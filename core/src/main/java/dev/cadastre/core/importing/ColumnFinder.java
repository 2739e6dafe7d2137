package dev.cadastre.core.importing;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.match.ColumnMatch;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the field, or the planned entry, that a statement about a column means. */
final class ColumnFinder {
    /** The field is null while it is only planned, and the entry while the file has none. */
    record Target(
            ColumnPath path,
            @Nullable Column field,
            @Nullable ColumnEntry entry,
            ColumnMatch.Status status) {}

    private final DatasetName dataset;
    private final @Nullable TableMatch match;
    private final List<Remark> remarks;
    private final List<Target> targets = new ArrayList<>();
    private final Map<Integer, Target> byId = new HashMap<>();
    private final Map<String, List<Target>> byName = new HashMap<>();

    /** The match is null for a planned table. */
    ColumnFinder(TableFile file, @Nullable TableMatch match, List<Remark> remarks) {
        this.dataset = file.dataset();
        this.match = match;
        this.remarks = remarks;
        if (match != null) {
            match.columns()
                    .forEach(column ->
                            add(new Target(column.column().path(), column.column(), column.entry(), column.status())));
        }
        (match == null ? file.columns() : match.leftOver())
                .stream()
                        .filter(entry -> entry.planned() && !entry.dropped())
                        .forEach(entry -> add(new Target(entry.name(), null, entry, ColumnMatch.Status.MATCHED)));
    }

    /** Null, and a remark, when there is no telling. */
    @Nullable
    Target find(ColumnStatement column) {
        List<Target> named = named(column.name);
        if (column.id != null && !byId.isEmpty() && column.table.ids != TableStatement.Ids.FOREIGN) {
            return byId(column, column.id, named);
        }
        if (named.size() > 1) {
            return refuse(
                    column,
                    Words.excerpt(column.name) + " fits several columns of " + dataset + ".",
                    "Spell it as the table does.");
        }
        if (named.isEmpty()) {
            return missing(column);
        }
        Target target = named.get(0);
        ColumnEntry entry = target.entry();
        if (entry != null && target.status() == ColumnMatch.Status.RENAMED && !isBlank(entry)) {
            return refuse(
                    column,
                    target.path() + " of " + dataset + " was reviewed as " + entry.name()
                            + ", so its name alone does not say which column is meant.",
                    "Settle the rename in its file first, or give the field ID.");
        }
        return target;
    }

    static boolean isBlank(ColumnEntry entry) {
        return entry.classification() == null && entry.description() == null;
    }

    private @Nullable Target byId(ColumnStatement column, int id, List<Target> named) {
        Target target = byId.get(id);
        if (target == null) {
            return refuse(
                    column,
                    dataset + " has no field with the ID " + id
                            + (named.isEmpty()
                                    ? "."
                                    : ", and its " + named.get(0).path() + " is another."),
                    "The column may have been dropped. To go by its name, leave the ID out.");
        }
        if (column.name.isEmpty() || named.contains(target)) {
            return target;
        }
        if (!named.isEmpty() && column.table.ids != TableStatement.Ids.OWN && !wasNamed(target, column.name)) {
            return refuse(
                    column,
                    "The ID " + id + " is " + target.path() + " in " + dataset + ", and "
                            + named.get(0).path() + " is another column.",
                    "Correct the name, or leave the ID out.");
        }
        if (!column.said.isEmpty()) {
            remarks.add(Remark.note(
                    column.where,
                    Words.excerpt(column.name) + " was taken for " + target.path() + " of " + dataset
                            + ", which has its ID, " + id + ".",
                    "Use the new name."));
        }
        return target;
    }

    private boolean wasNamed(Target target, String name) {
        return (target.entry() != null && target.entry().name().toString().equalsIgnoreCase(name))
                || requireNonNull(match).observed().earlier().stream()
                        .flatMap(schema -> schema.columns().stream())
                        .anyMatch(old -> Objects.equals(
                                        old.id(), requireNonNull(target.field()).id())
                                && old.path().toString().equalsIgnoreCase(name));
    }

    private @Nullable Target missing(ColumnStatement column) {
        List<String> names =
                targets.stream().map(target -> target.path().toString()).toList();
        if (!column.name.isBlank()
                && (match == null
                        || (column.mayPlan
                                && new Misspellings(List.of(column.name), names.stream())
                                        .meantBy(column.name)
                                        .isEmpty()))) {
            return add(new Target(ColumnPath.parseOrName(column.name), null, null, ColumnMatch.Status.NEW));
        }
        return refuse(
                column,
                dataset + " has no column " + Words.excerpt(column.name) + ".",
                Spelling.didYouMean(column.name, names)
                        .orElse("Correct the name, or import again once the column exists."));
    }

    private List<Target> named(String name) {
        List<Target> alike = byName.get(TableFinder.fold(name));
        if (alike == null) {
            alike = byName.getOrDefault(
                    TableFinder.fold(
                            ColumnPath.parseOrName(name.replace("[]", "")).toString()),
                    List.of());
        }
        List<Target> exact = alike.stream()
                .filter(target -> target.path().toString().equals(name))
                .toList();
        return exact.isEmpty() ? alike : exact;
    }

    private Target add(Target target) {
        targets.add(target);
        Column field = target.field();
        if (field != null && field.id() != null && !requireNonNull(match).byName()) {
            byId.put(field.id(), target);
        }
        Stream.of(
                        target.path().toString(),
                        String.join(".", target.path().parts()),
                        String.join(".", field == null ? target.path().parts() : field.steps()))
                .map(TableFinder::fold)
                .distinct()
                .forEach(name -> byName.computeIfAbsent(name, unused -> new ArrayList<>(1))
                        .add(target));
        return target;
    }

    private @Nullable Target refuse(ColumnStatement column, String problem, String remedy) {
        remarks.add(Remark.unplaced(column.where, problem, remedy));
        return null;
    }
}
