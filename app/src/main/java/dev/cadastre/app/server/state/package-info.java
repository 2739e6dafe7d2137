/** The project as the server holds it, and the jobs that keep it current. */
@NullMarked
package dev.cadastre.app.server.state;

import org.jspecify.annotations.NullMarked;
