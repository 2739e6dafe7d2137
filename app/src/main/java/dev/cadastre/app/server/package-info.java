/** The server: what it is made of, and its groups of routes. */
@NullMarked
package dev.cadastre.app.server;

import org.jspecify.annotations.NullMarked;
