/** Decides who hears of a broken promise or a new finding, and when. It sends nothing itself. */
@NullMarked
package dev.cadastre.core.alerts;

import org.jspecify.annotations.NullMarked;
