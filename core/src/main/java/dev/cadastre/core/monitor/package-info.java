/** Tests what tables promise against what sources, rows and runs show. */
@NullMarked
package dev.cadastre.core.monitor;

import org.jspecify.annotations.NullMarked;
