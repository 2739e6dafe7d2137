/** Whether a dataset is safe to rely on: seven questions, and the verdict that follows from their answers. */
@NullMarked
package dev.cadastre.core.trust;

import org.jspecify.annotations.NullMarked;
