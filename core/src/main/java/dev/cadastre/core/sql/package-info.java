/** Column lineage from the text of a SQL statement. */
@NullMarked
package dev.cadastre.core.sql;

import org.jspecify.annotations.NullMarked;
