/** Puts the rows of a files source before DuckDB. */
@NullMarked
package dev.cadastre.engines.files.stage;

import org.jspecify.annotations.NullMarked;
