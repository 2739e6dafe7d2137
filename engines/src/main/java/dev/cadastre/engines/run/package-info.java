/** Executes a pipeline. */
@NullMarked
package dev.cadastre.engines.run;

import org.jspecify.annotations.NullMarked;
