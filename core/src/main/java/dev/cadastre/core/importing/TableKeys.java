package dev.cadastre.core.importing;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.yaml.Edits;
import dev.cadastre.core.yaml.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The edits to a table's own keys, and the notes of what an import wrote. */
final class TableKeys {
    private static final String IMPORTED = "imported";
    private static final String LEVEL = "classification";

    /** A table's own value could weaken these, so an inherited one counts as a person's. */
    private static final Set<String> GUARDED =
            Set.of("residency", "visibility", "retention", "identity", "descriptions_from");

    private static final Map<String, Object> IMPLIED =
            Map.of("tier", "bronze", "identity", "id", "descriptions_from", "file", "visibility", "internal-only");

    private final DatasetName dataset;
    private final Node.Mapping file;
    private final List<Node.Mapping> defaults;
    private final Merge merge;
    private final @Nullable String renewer;

    /** The defaults come nearest first. */
    TableKeys(
            DatasetName dataset,
            Node.Mapping file,
            List<Node.Mapping> defaults,
            Merge merge,
            @Nullable String renewer) {
        this.dataset = dataset;
        this.file = file;
        this.defaults = defaults;
        this.merge = merge;
        this.renewer = renewer;
    }

    /** Gives the keys that it changed. What a new file has is only what its source had. */
    List<String> edit(List<Said> stated, boolean isNew, Edits.Keys root) {
        List<String> changed = new ArrayList<>();
        for (Said said : stated) {
            Object own = valueIn(file, said);
            Object inherited = defaults.stream()
                    .flatMap(above -> Stream.ofNullable(valueIn(above, said)))
                    .findFirst()
                    .orElse(null);
            boolean renewable =
                    own != null && (isNew || Values.hash(said.key(), own).equals(noted(said)));
            Object value = own != null
                    ? merge.decide(withInherited(said, renewable ? inherited : null), own, renewable, dataset)
                    : overInherited(said, inherited);
            if (value != null) {
                Merge.write(
                        said.tag() == null ? root : root.inside("tags"),
                        requireNonNullElse(said.tag(), said.key()),
                        value);
                changed.add(said.label());
            }
            // A list that also holds a person's items is not the import's to replace.
            boolean wholly = !Merge.isList(said) || own == null || renewable;
            if (renewer != null && value != null && Values.isEmpty(value) && noted(said) != null) {
                root.inside(IMPORTED).inside(renewer).remove(noteKey(said));
            } else if (renewer != null && value != null && !Values.isEmpty(value) && wholly) {
                root.inside(IMPORTED).inside(renewer).set(noteKey(said), Values.hash(said.key(), value));
            }
        }
        return changed;
    }

    /** Removes those of the keys that the import wrote and no longer states. Gives a phrase for each. */
    List<String> withdraw(Set<String> keys, Set<String> stated, Edits.Keys root) {
        List<String> removed = new ArrayList<>();
        if (renewer == null) {
            return removed;
        }
        for (Node.Entry note : file.mapping(IMPORTED).mapping(renewer).entries()) {
            String[] parts = note.key().text().split("\\.", 2);
            Said said = new Said(parts[0], parts.length > 1 ? parts[1] : null, "", Force.USUAL, Where.part("", ""));
            Object own = valueIn(file, said);
            if (keys.contains(said.key())
                    && !stated.contains(said.label())
                    && own != null
                    && Values.hash(said.key(), own).equals(noted(said))) {
                Merge.write(
                        said.tag() == null ? root : root.inside("tags"),
                        requireNonNullElse(said.tag(), said.key()),
                        "");
                root.inside(IMPORTED).inside(renewer).remove(note.key().text());
                removed.add("no " + said.label());
            }
        }
        return removed;
    }

    /** Whether the entry still has the classification that this kind of import wrote. */
    boolean wroteLevel(ColumnPath column, @Nullable Classification level) {
        String noted = noted(levelKey(column));
        return level != null && noted != null && noted.equals(Values.hash(LEVEL, level.toString()));
    }

    void noteLevel(ColumnPath column, Object level, Edits.Keys root) {
        if (renewer != null) {
            root.inside(IMPORTED).inside(renewer).set(levelKey(column), Values.hash(LEVEL, level));
        }
    }

    private static String levelKey(ColumnPath column) {
        return LEVEL + "." + column;
    }

    private @Nullable Object overInherited(Said said, @Nullable Object inherited) {
        if (inherited == null) {
            return Values.same(said.key(), said.value(), IMPLIED.get(said.key()))
                    ? null
                    : merge.decide(said, null, false, dataset);
        }
        if (Values.isEmpty(said.value())) {
            return null;
        }
        return merge.decide(said, inherited, !Merge.isList(said) && !GUARDED.contains(said.key()), dataset);
    }

    /** A table's own list hides the inherited one, so it has to repeat it. */
    private static Said withInherited(Said said, @Nullable Object inherited) {
        return inherited != null && Merge.isList(said) ? said.with(Values.union(inherited, said.value())) : said;
    }

    private @Nullable String noted(Said said) {
        return noted(noteKey(said));
    }

    private @Nullable String noted(String key) {
        return renewer == null ? null : file.mapping(IMPORTED).mapping(renewer).text(key);
    }

    private static String noteKey(Said said) {
        return said.tag() == null ? said.key() : "tags." + said.tag();
    }

    private static @Nullable Object valueIn(Node.Mapping keys, Said said) {
        return said.tag() == null ? Values.under(keys, said.key()) : Values.under(keys.mapping("tags"), said.tag());
    }
}
