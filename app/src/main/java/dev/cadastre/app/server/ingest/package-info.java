/** Takes in OpenLineage events, in bounded memory and with one commit for many. */
@NullMarked
package dev.cadastre.app.server.ingest;

import org.jspecify.annotations.NullMarked;
