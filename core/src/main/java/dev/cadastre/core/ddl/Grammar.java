package dev.cadastre.core.ddl;

import dev.cadastre.core.schema.Column;
import org.jspecify.annotations.Nullable;

/** How one engine spells each kind of change. Statements are one line, without the closing semicolon. */
interface Grammar {
    String describe(Target target, String description) throws Inexpressible;

    String describeColumn(Target target, Column column, String description) throws Inexpressible;

    String setProperty(Target target, String key, String value) throws Inexpressible;

    /** Null where the engine has no place for it. */
    default @Nullable String tagProvenance(Target target, Column column, String provenance) throws Inexpressible {
        return null;
    }
}
