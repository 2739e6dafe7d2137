package dev.cadastre.core.pipeline;

import dev.cadastre.core.known.CaseBlindNames;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.core.support.Lazy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which dataset SQL means by a name. An exact spelling comes first, and then one that differs in case alone. */
public final class TableNames {
    private static final Pattern DATABASE = Pattern.compile("jdbc:postgresql://[^/]*/([^/?]+).*");

    private final Project project;
    private final Set<DatasetName> names;
    private final Supplier<CaseBlindNames> caseBlind;
    private final Supplier<Map<String, List<DatasetName>>> byTable;
    private final List<Prefix> prefixes = new ArrayList<>();

    /** What may stand before a path to say which source it lies in. */
    private record Prefix(List<String> parts, String source) {
        @Nullable
        DatasetName strip(List<String> written) {
            return written.size() > parts.size()
                            && folded(written.subList(0, parts.size())).equals(parts)
                    ? new DatasetName(source, written.subList(parts.size(), written.size()))
                    : null;
        }
    }

    /** The names are all that could be meant: those that exist, those that have a file, those about to be made. */
    public TableNames(Project project, Collection<DatasetName> names) {
        this.project = project;
        this.names = new HashSet<>(names);
        this.caseBlind = new Lazy<>(() -> new CaseBlindNames(this.names));
        this.byTable = new Lazy<>(() -> this.names.stream()
                .collect(Collectors.groupingBy(name -> name.table().toLowerCase(Locale.ROOT))));
        project.sources().keySet().forEach(source -> addPrefix(source, List.of(source)));
        project.lineage().aliases().stream()
                .filter(alias -> alias.prefix().endsWith("."))
                .forEach(alias -> addPrefix(
                        alias.source(),
                        Pattern.compile("\\.").splitAsStream(alias.prefix()).toList()));
        for (SourceSettings source : project.sources().values()) {
            String database = databaseOf(source);
            if (database != null) {
                addPrefix(source.name(), List.of(database));
            }
        }
    }

    /** The name of a source's database or catalog, where its settings give one. */
    public static @Nullable String databaseOf(SourceSettings source) {
        Matcher database = DATABASE.matcher(source.properties().getOrDefault("url", ""));
        if (database.matches()) {
            return database.group(1);
        }
        return source.catalog().equals(SourceSettings.DEFAULT_CATALOG) ? null : source.catalog();
    }

    /** The source of a pipeline's table whose name does not say: the one that is set, or else the first Iceberg one. */
    public static String homeOf(Project project) {
        String set = project.lineage().pipelineSource();
        return set != null
                ? set
                : project.sources().values().stream()
                        .min(Comparator.comparing(source -> source.kind() != SourceKind.ICEBERG))
                        .orElseThrow()
                        .name();
    }

    /** The dataset that a pipeline means. A name that fits none is taken to lie in the pipelines' own source. */
    public DatasetName resolve(List<String> written) {
        return resolve(written, homeOf(project));
    }

    public DatasetName resolve(List<String> written, String home) {
        DatasetName found = find(written, home);
        return found == null ? unknown(written, home) : found;
    }

    /**
     * As {@link #resolve}, for a table that is read. The engine's search path and its name for the catalog are not
     * known, so each dataset whose name ends the same way may be meant. That would be unsafe for one that is written.
     */
    List<DatasetName> read(List<String> written, String home, List<String> defaultNamespace) {
        DatasetName found = written.size() == 1 ? known(DatasetName.of(home, defaultNamespace, written.get(0))) : null;
        found = found == null ? find(written, home) : found;
        List<DatasetName> fitting = found == null ? byEnding(folded(written), home) : List.of(found);
        return fitting.isEmpty() ? List.of(unknown(written, home)) : fitting;
    }

    private @Nullable DatasetName find(List<String> written, String home) {
        List<DatasetName> readings = new ArrayList<>(List.of(new DatasetName(home, written)));
        readings.addAll(withoutPrefix(written));
        project.sources().keySet().forEach(source -> readings.add(new DatasetName(source, written)));
        return readings.stream()
                .flatMap(name -> Stream.ofNullable(known(name)))
                .findFirst()
                .orElse(null);
    }

    private List<DatasetName> byEnding(List<String> written, String home) {
        List<DatasetName> fitting = byTable.get().getOrDefault(written.get(written.size() - 1), List.of()).stream()
                .filter(name -> ends(folded(name.path()), written)
                        || (name.path().size() > 1 && ends(written, folded(name.path()))))
                .sorted()
                .toList();
        List<DatasetName> atHome =
                fitting.stream().filter(name -> name.source().equals(home)).toList();
        return atHome.isEmpty() ? fitting : atHome;
    }

    /** With two parts, the first is a namespace even when a source has the same name. */
    private DatasetName unknown(List<String> written, String home) {
        return withoutPrefix(written).stream()
                .filter(name -> name.path().size() > 1)
                .findFirst()
                .orElseGet(() -> new DatasetName(home, written));
    }

    private List<DatasetName> withoutPrefix(List<String> written) {
        return prefixes.stream()
                .flatMap(prefix -> Stream.ofNullable(prefix.strip(written)))
                .toList();
    }

    private @Nullable DatasetName known(DatasetName name) {
        return names.contains(name) ? name : caseBlind.get().only(name);
    }

    private void addPrefix(String source, List<String> parts) {
        prefixes.add(new Prefix(folded(parts), source));
    }

    private static boolean ends(List<String> parts, List<String> ending) {
        return parts.size() >= ending.size()
                && parts.subList(parts.size() - ending.size(), parts.size()).equals(ending);
    }

    private static List<String> folded(List<String> parts) {
        return parts.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
    }
}
