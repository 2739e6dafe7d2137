/** Takes in the results of other platforms' classifiers, and none of their samples. */
@NullMarked
package dev.cadastre.core.imported;

import org.jspecify.annotations.NullMarked;
