package dev.cadastre.core.operating;

import dev.cadastre.core.finding.Code;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** The rules that could not run, or not in full. */
public final class Skips {
    private static final String NEEDS_STORE = "it needs --observed";
    private static final String NEEDS_EVENTS = "what jobs read is known only with --observed";

    private final Map<Code, String> reasons = new EnumMap<>(Code.class);
    private final Set<Code> missed = EnumSet.noneOf(Code.class);
    private final Set<Code> cutShort = EnumSet.noneOf(Code.class);

    Skips(boolean withStore) {
        if (!withStore) {
            reasons.put(Code.LINEAGE_UNDECLARED, NEEDS_EVENTS);
            reasons.put(Code.UPSTREAM_UNSEEN, NEEDS_STORE);
            reasons.put(Code.DEPRECATION_PROPOSED, NEEDS_STORE);
            reasons.put(Code.DEPRECATED_IN_USE, NEEDS_EVENTS);
        }
    }

    public Map<Code, String> reasons() {
        return reasons;
    }

    /** Whether the project has something that the rule would have looked at. */
    public boolean isMissed(Code code) {
        return missed.contains(code);
    }

    /** Those that lacked something other than the store. */
    public Set<Code> cutShort() {
        return cutShort;
    }

    void forWantOfStore(Code code) {
        missed.add(code);
    }

    void because(Code code, String reason) {
        reasons.put(code, reason);
        missed.add(code);
        cutShort.add(code);
    }
}
