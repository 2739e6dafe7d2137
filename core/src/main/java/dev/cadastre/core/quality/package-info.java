/** Tests a table's rows against its rules. */
@NullMarked
package dev.cadastre.core.quality;

import org.jspecify.annotations.NullMarked;
