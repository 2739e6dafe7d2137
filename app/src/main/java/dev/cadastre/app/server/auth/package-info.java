/** Who is calling, and whether they may. */
@NullMarked
package dev.cadastre.app.server.auth;

import org.jspecify.annotations.NullMarked;
