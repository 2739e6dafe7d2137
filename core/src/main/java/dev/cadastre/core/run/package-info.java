/** The use case run: executes pipelines in order, and records each run. */
@NullMarked
package dev.cadastre.core.run;

import org.jspecify.annotations.NullMarked;
