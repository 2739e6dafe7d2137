package dev.cadastre.core.health;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;

/**
 * A column whose values, such as a maximum or the keys of groups, stand in the stored readings of one rule.
 *
 * @param holder the dataset that has the column: the rule's own, or the one that lists its groups
 */
public record Shown(DatasetName dataset, String rule, DatasetName holder, ColumnPath column) {}
