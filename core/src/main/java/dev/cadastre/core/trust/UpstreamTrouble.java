package dev.cadastre.core.trust;

import dev.cadastre.core.health.Reading;
import dev.cadastre.core.monitor.Cause;
import dev.cadastre.core.name.DatasetName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where to look next: the cause of a dataset's broken promises, and whatever else is broken upstream of it. */
final class UpstreamTrouble {
    private UpstreamTrouble() {}

    static List<Trust.Trouble> of(TrustFacts facts) {
        Map<DatasetName, String> troubles = new LinkedHashMap<>();
        Cause cause = facts.health().causes().get(facts.dataset());
        if (cause != null) {
            troubles.put(cause.dataset(), cause.trouble());
        }
        facts.health().allReadings().stream()
                .filter(Reading::spreads)
                .forEach(reading -> troubles.putIfAbsent(reading.dataset(), reading.evidence()));
        troubles.remove(facts.dataset());
        return troubles.entrySet().stream()
                .map(trouble -> new Trust.Trouble(
                        trouble.getKey(),
                        facts.ownership(trouble.getKey()),
                        cause != null && cause.dataset().equals(trouble.getKey()),
                        trouble.getValue()))
                .toList();
    }
}
