package dev.cadastre.core.observed;

import dev.cadastre.core.events.Partitions;
import dev.cadastre.core.known.KnownDataset;
import dev.cadastre.core.known.KnownDatasets;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.source.SourceSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds a known table by where its files lie. */
final class Locations {
    /** What a table keeps in its folder. Anything else there may be another table. */
    private static final Pattern PART_OF_A_TABLE = Pattern.compile(
            "(?s)(data|metadata|_delta_log|[^/]*[=*][^/]*|[\\d-]+)(/.*)?|[^/]+\\.(parquet|orc|avro|csv|json|jsonl|gz)");

    private final Map<String, List<DatasetName>> tables = new HashMap<>();
    private final Project project;

    Locations(Project project, KnownDatasets known) {
        this.project = project;
        for (KnownDataset dataset : known.all()) {
            String location = dataset.location();
            if (location != null && dataset.view() == null && !location.startsWith("jdbc:")) {
                // Events lose such a last folder when they are read, even where it is the table's own.
                String folder = Partitions.without(absolute(project, location));
                tables.computeIfAbsent(folder, unused -> new ArrayList<>(1)).add(dataset.name());
            }
        }
    }

    /** The normal form of a location that may be a path from the project's folder. */
    static String absolute(Project project, String location) {
        boolean relative = !location.contains(":") && !location.startsWith("/");
        return Uris.normal(relative ? project.folder().toAbsolutePath().toUri() + "/" + location : location);
    }

    /** The only table that lies there, or that this is a part of. It takes a normal form. */
    @Nullable
    DatasetName tableAt(String location) {
        for (int end = location.length(); end > 0 && !tables.isEmpty(); end = location.lastIndexOf('/', end - 1)) {
            List<DatasetName> there = tables.get(location.substring(0, end));
            if (there != null) {
                boolean belongs = end == location.length()
                        || isFolderOfFiles(there.get(0))
                        || PART_OF_A_TABLE.matcher(location.substring(end + 1)).matches();
                return belongs && there.size() == 1 ? there.get(0) : null;
            }
        }
        return null;
    }

    private boolean isFolderOfFiles(DatasetName dataset) {
        SourceSettings source = project.sources().get(dataset.source());
        return source != null && source.kind() == SourceKind.FILES;
    }
}
