/** Recognises personal data in one text. */
@NullMarked
package dev.cadastre.core.personal;

import org.jspecify.annotations.NullMarked;
