package dev.cadastre.core.inventory;

import dev.cadastre.core.source.PartitionField;
import dev.cadastre.core.source.ScannedDataset;
import dev.cadastre.core.source.ViewText;
import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.Literals;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's technical facts, apart from its schema.
 *
 * @param view with its literals blanked
 */
public record Facts(
        @Nullable String location,
        String format,
        List<PartitionField> partitioning,
        Map<String, String> labels,
        Totals totals,
        @Nullable ViewText view) {
    public Facts(
            @Nullable String location,
            String format,
            List<PartitionField> partitioning,
            Map<String, String> labels,
            Totals totals) {
        this(location, format, partitioning, labels, totals, null);
    }

    public static Facts of(ScannedDataset scanned, Totals totals) {
        return new Facts(
                scanned.location(),
                scanned.format(),
                scanned.partitioning(),
                scanned.labels(),
                totals,
                blanked(scanned.observed().view()));
    }

    /** A source may withhold a view's text for a while, as when it is locked. The last known one then stands. */
    public Facts orViewOf(Facts earlier) {
        return view != null ? this : new Facts(location, format, partitioning, labels, totals, earlier.view);
    }

    private static @Nullable ViewText blanked(@Nullable ViewText view) {
        if (view == null) {
            return null;
        }
        Dialect dialect = Stream.of(Dialect.values())
                .filter(known -> known.name().equalsIgnoreCase(view.dialect()))
                .findFirst()
                // MySQL prints a view as Spark would: names in backticks, and strings with backslash escapes.
                .orElse(view.dialect().equals("mysql") ? Dialect.SPARK : null);
        return new ViewText(Literals.blank(view.sql(), dialect), view.dialect(), view.defaultNamespace());
    }
}
