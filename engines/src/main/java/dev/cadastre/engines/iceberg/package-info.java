/** Iceberg tables as DuckDB relations, and results as Iceberg commits. */
@NullMarked
package dev.cadastre.engines.iceberg;

import org.jspecify.annotations.NullMarked;
