package dev.cadastre.core.describe;

import dev.cadastre.core.inventory.Facts;
import java.time.Instant;

/**
 * A dataset's technical facts, and how old they are.
 *
 * @param live whether the source gave them just now. Otherwise they are the store's last good ones
 */
public record Measurement(Facts facts, Instant seenAt, boolean live) {}
