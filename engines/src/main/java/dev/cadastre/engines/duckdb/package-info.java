/** An embedded DuckDB that can reach only the files that it is given. */
@NullMarked
package dev.cadastre.engines.duckdb;

import org.jspecify.annotations.NullMarked;
