/** Walks over observed, parsed and declared lineage together: lineage and impact. */
@NullMarked
package dev.cadastre.core.graph;

import org.jspecify.annotations.NullMarked;
