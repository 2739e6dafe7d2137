/** The datasets that the sources are known to have, by a look just now or by the last scan. */
@NullMarked
package dev.cadastre.core.known;

import org.jspecify.annotations.NullMarked;
