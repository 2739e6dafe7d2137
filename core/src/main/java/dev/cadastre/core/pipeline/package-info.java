/** The SQL files under pipelines/. */
@NullMarked
package dev.cadastre.core.pipeline;

import org.jspecify.annotations.NullMarked;
