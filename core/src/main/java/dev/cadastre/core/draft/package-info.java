/** Proposes descriptions and classifications from evidence, for a person to review. */
@NullMarked
package dev.cadastre.core.draft;

import org.jspecify.annotations.NullMarked;
