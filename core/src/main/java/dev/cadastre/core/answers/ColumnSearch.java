package dev.cadastre.core.answers;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.inventory.Recorded;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds every dataset that has a column of some name. */
public final class ColumnSearch {
    private ColumnSearch() {}

    /** A dataset, and its columns that fit. */
    public record Hit(Recorded dataset, List<Column> columns) {}

    /** The name fits a whole path or its last part, in any case, and a {@code *} in it stands for anything. */
    public static List<Hit> run(Project project, Inventory inventory, String name) {
        NamePattern pattern = pattern(name.strip().toLowerCase(Locale.ROOT));
        Map<Long, Recorded> living = Records.livingById(project, inventory);
        List<Hit> hits = new ArrayList<>();
        inventory.forEachLatestSchema(schema -> {
            Recorded dataset = living.get(schema.datasetId());
            List<Column> columns = schema.content().schema().columns().stream()
                    .filter(column -> fits(pattern, column.path()))
                    .toList();
            if (dataset != null && !columns.isEmpty()) {
                hits.add(new Hit(dataset, columns));
            }
        });
        hits.sort(Comparator.comparing(hit -> hit.dataset().name()));
        return hits;
    }

    private static boolean fits(NamePattern pattern, ColumnPath path) {
        List<String> parts =
                path.parts().stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
        return pattern.matchesPath(parts)
                || (path.isNested() && pattern.matchesPath(parts.subList(parts.size() - 1, parts.size())));
    }

    private static NamePattern pattern(String name) {
        try {
            return NamePattern.parse("*:" + name);
        } catch (IllegalArgumentException e) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    Words.excerpt(name) + " is not a column's name: " + e.getMessage() + ".",
                    "Write it as email, address.city or '*_id'.");
        }
    }
}
