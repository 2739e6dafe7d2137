package dev.cadastre.core.metrics;

import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Declared;
import dev.cadastre.core.name.ColumnPath;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of metrics.yaml.
 *
 * @param source its table's name, as typed
 * @param columns those that it reads; none stands for any
 * @param differs how it differs from the others of its name
 */
public record Metric(
        String name,
        Place place,
        Declared<String> owner,
        String definition,
        Declared<String> source,
        List<Declared<ColumnPath>> columns,
        List<String> grain,
        List<String> filters,
        @Nullable ZoneId timezone,
        @Nullable String lateEvents,
        @Nullable String differs) {}
