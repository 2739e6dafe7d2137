package dev.cadastre.core.pipeline;

import dev.cadastre.core.finding.Place;
import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.SqlStatement;

/**
 * One file under pipelines/.
 *
 * @param name its path below pipelines/, without {@code .sql}
 * @param place the line that its statement starts on
 */
public record Pipeline(String name, Place place, String text, Dialect dialect, SqlStatement statement) {}
