/** The section of a CODEOWNERS file that follows from the owners in the files. */
@NullMarked
package dev.cadastre.core.codeowners;

import org.jspecify.annotations.NullMarked;
