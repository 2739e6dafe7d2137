/** What lineage consists of, whoever reports it: datasets made from datasets, and columns from columns. */
@NullMarked
package dev.cadastre.core.lineage;

import org.jspecify.annotations.NullMarked;
