/** Judges what each column holds, from its names, its type and a sample. */
@NullMarked
package dev.cadastre.core.detect;

import org.jspecify.annotations.NullMarked;
