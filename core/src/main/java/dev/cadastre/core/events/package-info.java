/** OpenLineage events: what is kept of them, and the runs that they tell of. */
@NullMarked
package dev.cadastre.core.events;

import org.jspecify.annotations.NullMarked;
