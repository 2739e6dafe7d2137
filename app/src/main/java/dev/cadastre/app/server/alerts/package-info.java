/** Runs the monitor and the check on their schedules, and sends what they find to the teams' webhooks. */
@NullMarked
package dev.cadastre.app.server.alerts;

import org.jspecify.annotations.NullMarked;
