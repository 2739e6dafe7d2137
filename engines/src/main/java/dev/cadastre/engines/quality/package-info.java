/** Tests the rows of Iceberg tables and files, from their metadata or in DuckDB. */
@NullMarked
package dev.cadastre.engines.quality;

import org.jspecify.annotations.NullMarked;
