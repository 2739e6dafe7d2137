/** What every route shares: how it is declared, reads its parameters, and answers or refuses. */
@NullMarked
package dev.cadastre.app.server.http;

import org.jspecify.annotations.NullMarked;
