package dev.cadastre.core.trust;

import org.jspecify.annotations.Nullable;

/** Whom to ask about a dataset. */
public record Ownership(@Nullable String team, @Nullable String contact) {
    @Override
    public String toString() {
        if (team == null) {
            return "no owner";
        }
        return contact == null ? team : team + ", " + contact;
    }
}
