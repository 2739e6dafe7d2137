package dev.cadastre.core.governance;

import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.yaml.Node;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The teams in teams.yaml. */
public record Teams(SortedSet<String> living, Set<String> retired, Map<String, String> contacts) {
    public static final Teams NONE = new Teams(Collections.emptySortedSet(), Set.of(), Map.of());

    public static Teams bind(Node.Mapping file) {
        SortedSet<String> living = new TreeSet<>();
        Set<String> retired = new HashSet<>();
        Map<String, String> contacts = new HashMap<>();
        for (Node.Entry team : file.mapping("teams").entries()) {
            boolean isRetired = team.value() instanceof Node.Mapping keys && Scalars.isTrue(keys.text("retired"));
            (isRetired ? retired : living).add(team.key().text());
            String contact = team.value() instanceof Node.Mapping keys ? keys.text("contact") : null;
            if (contact != null) {
                contacts.put(team.key().text(), contact);
            }
        }
        return new Teams(living, retired, contacts);
    }
}
