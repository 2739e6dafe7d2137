package dev.cadastre.core.pseudonym;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameIndex;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.text.Spelling;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every {@code resolves_through} in some files, with the table that it names. */
final class Declarations {
    private final Set<DatasetName> known;
    private final Map<String, List<DatasetName>> fitting = new HashMap<>();
    private final Map<String, String> suggestions = new HashMap<>();
    private final NameIndex index;
    private final SortedMap<DatasetName, List<Declaration>> byResolver = new TreeMap<>();
    private final Map<ColumnRef, Declaration> byColumn = new HashMap<>();
    private final List<Declaration> unresolved = new ArrayList<>();

    Declarations(
            Map<DatasetName, TableFile> files,
            Map<DatasetName, ObservedDataset> tables,
            Set<DatasetName> known,
            Identity matchBy) {
        this.known = known;
        this.index = new NameIndex(known);
        files.values().stream()
                .filter(Declaration::anyIn)
                .sorted(Comparator.comparing(TableFile::dataset))
                .flatMap(file -> Declaration.in(file, tables.get(file.dataset()), matchBy).stream())
                .forEach(this::add);
    }

    SortedMap<DatasetName, List<Declaration>> byResolver() {
        return byResolver;
    }

    List<Declaration> of(DatasetName resolver) {
        return byResolver.getOrDefault(resolver, List.of());
    }

    /** The column's own, or that of the nearest struct around it. */
    @Nullable
    Declaration on(ColumnRef column) {
        List<String> parts =
                column.column() == null ? List.of() : column.column().parts();
        for (int length = parts.size(); length > 0; length--) {
            Declaration found = byColumn.get(new ColumnRef(column.dataset(), new ColumnPath(parts.subList(0, length))));
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    boolean isCleared(ColumnRef column) {
        Declaration declaration = on(column);
        return declaration != null && declaration.clears();
    }

    /** Those that fit no table, or several. */
    List<Declaration> unresolved() {
        return unresolved;
    }

    Finding findingFor(Declaration declaration) {
        List<DatasetName> fits = fits(declaration);
        String opening = declaration.path() + " resolves through " + Words.excerpt(declaration.typed());
        return declaration
                .finding(
                        Code.ID_UNRESOLVED,
                        opening + (fits.isEmpty() ? ", but there is no such table." : ", which fits several tables."),
                        fits.isEmpty()
                                ? suggestions.computeIfAbsent(declaration.typed(), this::suggestion)
                                : "Name one of: " + Words.list(fits, 5) + ".")
                .causedBy(declaration.typed());
    }

    private void add(Declaration declaration) {
        // A dropped column's name may be another's by now.
        byColumn.merge(
                declaration.column(), declaration, (one, other) -> one.entry().dropped() ? other : one);
        if (declaration.clears()) {
            return;
        }
        List<DatasetName> fits = fits(declaration);
        if (fits.size() == 1) {
            byResolver.computeIfAbsent(fits.get(0), unused -> new ArrayList<>()).add(declaration);
        } else {
            unresolved.add(declaration);
        }
    }

    /** A name without a source means the table in the file's own, if there is one. */
    private List<DatasetName> fits(Declaration declaration) {
        List<DatasetName> all =
                fitting.computeIfAbsent(declaration.typed(), typed -> index.matching(NamePattern.parse(typed)));
        List<DatasetName> beside = all.stream()
                .filter(name -> name.source().equals(declaration.dataset().source()))
                .toList();
        return beside.isEmpty() ? all : beside;
    }

    private String suggestion(String typed) {
        List<String> names = known.stream()
                .sorted()
                .map(name -> typed.contains(":") ? name.toString() : NameSyntax.join(name.path()))
                .toList();
        return names.stream()
                .filter(name -> typed.startsWith(name + "."))
                .findFirst()
                .or(() -> Spelling.nearest(typed, names))
                .map(name -> "Did you mean " + name + "?")
                .orElse("Name the table that turns the ID into a person, as source:namespace.table.");
    }
}
