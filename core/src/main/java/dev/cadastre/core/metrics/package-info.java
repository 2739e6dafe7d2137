/** The definitions in metrics.yaml. */
@NullMarked
package dev.cadastre.core.metrics;

import org.jspecify.annotations.NullMarked;
