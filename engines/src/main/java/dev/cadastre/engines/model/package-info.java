/** The client for OpenAI-compatible servers. */
@NullMarked
package dev.cadastre.engines.model;

import org.jspecify.annotations.NullMarked;
