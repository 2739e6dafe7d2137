/** Classifications that follow the data: what lineage demands of each column, and the findings and proposals from that. */
@NullMarked
package dev.cadastre.core.propagation;

import org.jspecify.annotations.NullMarked;
