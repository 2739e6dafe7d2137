package dev.cadastre.core.operating;

import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.governance.Upstream;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The files outside a selection that its rules need. No source is asked for their tables. */
final class Surroundings {
    private Surroundings() {}

    /** These files, and those others. */
    static Map<DatasetName, TableFile> of(Estate estate, Map<DatasetName, TableFile> loaded) {
        if (estate.selection().patterns().isEmpty()) {
            return loaded;
        }
        Governance governance = estate.governance();
        Collection<TableFile> selected = governance.files().values();
        // Any file may name a deprecated table, and a residency may lie any number of declared steps upstream.
        boolean all = selected.stream()
                .anyMatch(file ->
                        file.deprecated() != null || file.settings().promises().residency() != null);
        Set<DatasetName> named = new HashSet<>();
        Set<NamePattern> patterns = new HashSet<>();
        for (TableFile file : selected) {
            for (Upstream upstream : Upstream.of(file)) {
                if (upstream.exact() == null) {
                    patterns.add(upstream.pattern());
                } else if (!loaded.containsKey(upstream.exact())) {
                    named.add(upstream.exact());
                }
            }
        }
        if (!all && named.isEmpty() && patterns.isEmpty()) {
            return loaded;
        }
        Map<DatasetName, TableFile> files = new HashMap<>(loaded);
        files.putAll(Governance.load(
                        governance.layout(),
                        name -> !loaded.containsKey(name)
                                && (all
                                        || named.contains(name)
                                        || patterns.stream().anyMatch(pattern -> pattern.matches(name))))
                .files());
        return files;
    }
}
