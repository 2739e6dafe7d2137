/** Scores detectors and models against the reviewed files, and drafts against what reviewers did with them. */
@NullMarked
package dev.cadastre.core.eval;

import org.jspecify.annotations.NullMarked;
