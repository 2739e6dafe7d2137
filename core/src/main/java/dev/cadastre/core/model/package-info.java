/** Asks a language model about a column: the prompt, the checks on its answer, and the recording of both. */
@NullMarked
package dev.cadastre.core.model;

import org.jspecify.annotations.NullMarked;
