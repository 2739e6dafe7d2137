package dev.cadastre.core.contract;

import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NameSyntax;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.TagLimits;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.core.text.BadTextException;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.FileTree;
import dev.cadastre.core.text.TextFile;
import dev.cadastre.core.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's contracts. */
public final class Contracts {
    public static final String FOLDER = "ingest";

    private final List<Contract> all = new ArrayList<>();
    private final List<Finding> faults = new ArrayList<>();
    private final Map<DatasetName, Entity> targets = new LinkedHashMap<>();
    private final Map<DatasetName, Entity> quarantines = new LinkedHashMap<>();
    private final Map<String, String> fileOfNamespace = new HashMap<>();
    private final Set<String> doubtfulNamespaces = new HashSet<>();
    private final Setting setting;

    /**
     * What cadastre.yaml says that contracts are held to.
     *
     * @param locator finds a file by its path in the project
     * @param sources null when it cannot say which there are, so that no contract is valid
     */
    public record Setting(
            Function<String, Path> locator, @Nullable Map<String, SourceSettings> sources, TagLimits limits) {
        List<String> sourcesOf(SourceKind kind) {
            return sources == null
                    ? List.of()
                    : sources.values().stream()
                            .filter(source -> source.kind() == kind)
                            .map(SourceSettings::name)
                            .toList();
        }
    }

    private Contracts(Setting setting) {
        this.setting = setting;
    }

    /** Reads them, with some files as they once were. A file without content did not exist. */
    public static Contracts read(Setting setting, Map<String, byte[]> overlay) {
        Contracts contracts = new Contracts(setting);
        NavigableSet<String> files = contracts.list();
        overlay.keySet().stream().filter(Contracts::isContract).forEach(files::add);
        for (String file : files) {
            byte[] content = overlay.get(file);
            if (content == null || content.length > 0) {
                contracts.add(file, content);
            }
        }
        contracts.all.removeIf(contract ->
                contracts.doubtfulNamespaces.contains(contract.name().namespace()));
        for (Contract contract : contracts.all) {
            for (Entity entity : contract.entities()) {
                contracts.targets.put(entity.target(), entity);
                contracts.quarantines.put(entity.quarantine(), entity);
            }
        }
        return contracts;
    }

    /** Whether a path, relative to the project's folder, is where a contract lies. */
    public static boolean isContract(String file) {
        String lower = file.toLowerCase(Locale.ROOT);
        return file.startsWith(FOLDER + "/")
                && !file.contains("/.")
                && (lower.endsWith(".yaml") || lower.endsWith(".yml"));
    }

    /** The namespace that a contract's file lands its tables in. */
    public static String namespaceOf(String file) {
        return ContractName.ofFile(file).namespace();
    }

    /** The valid ones, by file. */
    public List<Contract> all() {
        return all;
    }

    /** Every {@code file-invalid}. */
    public List<Finding> faults() {
        return faults;
    }

    /** The entities of the valid ones, by the table that each lands in. */
    public Map<DatasetName, Entity> targets() {
        return targets;
    }

    /** The same entities, by their quarantine tables. */
    public Map<DatasetName, Entity> quarantines() {
        return quarantines;
    }

    /** The entity whose target or quarantine a table is. */
    public @Nullable Entity entityOf(DatasetName table) {
        if (targets.isEmpty()) {
            return null;
        }
        Entity entity = targets.get(table);
        return entity == null ? quarantines.get(table) : entity;
    }

    /** A fault for each of some tables whose name differs from an entity's table only in letter case. */
    public List<Finding> clashesWith(Collection<DatasetName> tables) {
        List<Finding> clashes = new ArrayList<>();
        for (DatasetName table : targets.isEmpty() ? List.<DatasetName>of() : tables) {
            Entity entity = targets.get(table.folded());
            if (entity != null && !entity.target().equals(table)) {
                clashes.add(entity.clashWith(table, table.table()));
            }
        }
        return clashes;
    }

    /** A typed name, or that of the landed table when it is spelt as in the contract, as Sales_Shop.Orders. */
    public String landedName(String typed) {
        int path = typed.indexOf(':') + 1;
        String lower = typed.substring(0, path) + typed.substring(path).toLowerCase(Locale.ROOT);
        boolean landed = !lower.equals(typed)
                && (doubtfulNamespaces.stream().anyMatch(namespace -> lower.startsWith(namespace + ".", path))
                        || Stream.concat(targets.keySet().stream(), quarantines.keySet().stream())
                                .anyMatch(table ->
                                        lower.equals(path == 0 ? NameSyntax.join(table.path()) : table.toString())));
        return landed ? lower : typed;
    }

    /** Whether an invalid contract may be about a table. Its target is as doubtful as the rest of it. */
    public boolean isInDoubt(DatasetName table) {
        return !doubtfulNamespaces.isEmpty()
                && table.path().size() == 2
                && doubtfulNamespaces.contains(table.path().get(0).toLowerCase(Locale.ROOT))
                && (setting.sources() == null
                        || setting.sourcesOf(SourceKind.ICEBERG).contains(table.source()));
    }

    private NavigableSet<String> list() {
        NavigableSet<String> files = new TreeSet<>();
        Path folder = setting.locator().apply(FOLDER);
        if (!Files.isDirectory(folder)) {
            return files;
        }
        try {
            FileTree.list(folder).stream()
                    .map(file -> FOLDER + "/" + file)
                    .filter(Contracts::isContract)
                    .forEach(files::add);
        } catch (IOException e) {
            Faults found = new Faults(FOLDER, null);
            unreadable(e, found);
            faults.addAll(found.findings());
        }
        return files;
    }

    private void add(String file, byte @Nullable [] given) {
        Faults found = new Faults(file, null);
        Contract contract = null;
        try {
            byte[] content =
                    given != null ? given : TextFile.readBytes(setting.locator().apply(file), YamlReader.MAX_BYTES);
            contract = new ContractReader(file, setting, found).read(content);
        } catch (BadTextException e) {
            // Other tools keep templated YAML in folders of this name.
            if (ContractName.ofFile(file).isWellFormed()) {
                found.add(e.line(), e.problem(), e.remedy());
            }
        } catch (IOException e) {
            unreadable(e, found);
        }
        if (contract == null && found.isEmpty()) {
            return;
        }
        String namespace = namespaceOf(file);
        String first = fileOfNamespace.putIfAbsent(namespace, file);
        if (first != null) {
            found.add(
                    1,
                    "This file and " + first + " both make the namespace " + namespace + ".",
                    "Merge them into one, or rename one.");
        }
        faults.addAll(found.findings());
        if (contract != null && found.isEmpty()) {
            all.add(contract);
        } else {
            doubtfulNamespaces.add(namespace);
        }
    }

    private static void unreadable(IOException failure, Faults found) {
        found.add(1, "It cannot be read: " + FileErrors.reason(failure) + ".", FileErrors.REMEDY_IF_UNREADABLE);
    }
}
