/** The lineage that events show, with each engine's names turned into the project's own. */
@NullMarked
package dev.cadastre.core.observed;

import org.jspecify.annotations.NullMarked;
