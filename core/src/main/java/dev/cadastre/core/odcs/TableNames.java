package dev.cadastre.core.odcs;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.importing.Misspellings;
import dev.cadastre.core.importing.TableFinder;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.support.Lazy;
import dev.cadastre.core.support.Lists;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which table a schema object means. Contracts seldom say more than its bare name. */
final class TableNames {
    static final String DATASET = "cadastreDataset";

    /** As {@link Statements#table} takes it. */
    record Name(@Nullable String source, List<String> path, boolean mayPlan) {
        Name(DatasetName dataset) {
            this(dataset.source(), dataset.path(), true);
        }
    }

    private final TableFinder finder;
    private final Part contract;
    private final @Nullable List<String> namespace;
    private final Supplier<Misspellings> others;

    TableNames(TableFinder finder, Part contract, @Nullable String namespace) {
        this.finder = finder;
        this.contract = contract;
        this.namespace = namespace == null ? null : split(namespace);
        Set<String> named = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        contract.parts("schema").forEach(object -> named.add(Property.nameOf(object)));
        this.others = new Lazy<>(() -> new Misspellings(
                named,
                finder.estate().observed().keySet().stream()
                        .map(DatasetName::table)
                        .filter(table -> !named.contains(table))));
    }

    Name of(Part object, Kept.@Nullable Link earlier, Consumer<String> planned) {
        String name = Property.nameOf(object);
        boolean whole = "topic".equalsIgnoreCase(object.text("physicalType")) || exists(List.of(name));
        List<String> path = whole ? List.of(name) : split(name);
        if (namespace != null) {
            return new Name(null, Lists.append(namespace, path.get(path.size() - 1)), true);
        }
        DatasetName before = earlier == null ? null : earlier.follow(finder.estate());
        if (before != null && finder.isKnown(before)) {
            return new Name(before);
        }
        String own = object.custom(DATASET).text("value");
        int colon = own == null ? -1 : NameSyntax.sourceSeparator(own);
        if (own != null && colon > 0) {
            String source = own.substring(0, colon);
            boolean ours = finder.estate().project().sourceNames().contains(source)
                    && finder.estate().selection().reaches(source);
            List<String> former = split(own.substring(colon + 1));
            return new Name(
                    ours ? source : null,
                    path.size() > 1 && !name.equals(former.get(former.size() - 1))
                            ? path
                            : Lists.append(former.subList(0, former.size() - 1), name),
                    true);
        }
        if (path.size() > 1) {
            return new Name(null, path, true);
        }
        List<List<String>> served = contract.parts("servers").stream()
                .flatMap(server -> Stream.of("namespace", "schema", "dataset", "database")
                        .flatMap(key -> Stream.ofNullable(server.text(key)))
                        .limit(1))
                .filter(text -> !text.contains("${"))
                .map(text -> Lists.append(split(text), name))
                .toList();
        for (List<String> candidate : served) {
            if (exists(candidate)) {
                return new Name(null, candidate, true);
            }
        }
        // A namesake in another namespace may be this table or another, so neither it nor a new one is taken.
        boolean namesake = finder.estate().observed().keySet().stream()
                .anyMatch(table -> table.table().equalsIgnoreCase(name));
        if (!served.isEmpty()) {
            return new Name(null, served.get(0), !namesake);
        }
        if (namesake || exists(path) || others.get().meantBy(name).isPresent()) {
            return new Name(null, path, false);
        }
        if (finder.findOrPlan(null, path).dataset() != null) {
            return new Name(null, path, true);
        }
        String domain =
                Kept.slug(requireNonNullElse(contract.text("domain"), "")).replace('-', '_');
        String home = domain.isEmpty() ? "default" : domain;
        planned.accept(home);
        return new Name(null, List.of(home, name), true);
    }

    private boolean exists(List<String> path) {
        return finder.find(null, path).dataset() != null;
    }

    private static List<String> split(String name) {
        try {
            return NameSyntax.split(name);
        } catch (IllegalArgumentException notAPath) {
            return List.of(name);
        }
    }
}
