package dev.cadastre.core.source;

import java.util.List;

/**
 * What defines a view. Its literals may be row values, so it is blanked before it is stored.
 *
 * @param dialect as the source names it, such as {@code spark}, {@code trino}, {@code postgresql} or {@code mysql}
 * @param defaultNamespace where a table's bare name is looked up
 */
public record ViewText(String sql, String dialect, List<String> defaultNamespace) {}
