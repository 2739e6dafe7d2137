/** Rows, drawn for a detector. Nothing here may be stored, logged or printed. */
@NullMarked
package dev.cadastre.core.sample;

import org.jspecify.annotations.NullMarked;
