/** People's review of what machines have proposed. */
@NullMarked
package dev.cadastre.core.review;

import org.jspecify.annotations.NullMarked;
