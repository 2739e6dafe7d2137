/** What machines have proposed, and what people decided, as it is stored. */
@NullMarked
package dev.cadastre.core.proposal;

import org.jspecify.annotations.NullMarked;
