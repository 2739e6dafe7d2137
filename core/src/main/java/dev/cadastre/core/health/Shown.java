package dev.cadastre.core.health;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;

/** A column whose values, such as a maximum or the keys of groups, stand in the stored readings of one rule. */
public record Shown(DatasetName dataset, String rule, ColumnPath column) {}
