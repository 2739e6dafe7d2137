/** The rules of the operating model: what gold must have, declared inputs, deprecation and borders. */
@NullMarked
package dev.cadastre.core.operating;

import org.jspecify.annotations.NullMarked;
