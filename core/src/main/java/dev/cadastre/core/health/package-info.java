/** Whether promises are kept, as it is stored. No row value is in it, but for the keys of public and internal groups. */
@NullMarked
package dev.cadastre.core.health;

import org.jspecify.annotations.NullMarked;
