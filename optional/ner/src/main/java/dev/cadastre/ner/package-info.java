/** Finds people's names with a BERT token classifier that runs in this process. */
@NullMarked
package dev.cadastre.ner;

import org.jspecify.annotations.NullMarked;
