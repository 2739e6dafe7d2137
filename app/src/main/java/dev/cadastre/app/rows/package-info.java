/** Wires the engines to the use cases that handle rows. */
@NullMarked
package dev.cadastre.app.rows;

import org.jspecify.annotations.NullMarked;
