package dev.cadastre.core.lineage;

import java.util.List;

/**
 * Where each column of one output comes from.
 *
 * @param rowInputs the columns that choose, join, group or sort whole rows
 * @param doubts a sentence for each thing that could not be resolved, with no literal in it
 */
public record ColumnLineage(List<OutputColumn> columns, List<ColumnInput> rowInputs, List<String> doubts) {
    /** For an edge between tables that says nothing about their columns. */
    public static final ColumnLineage UNKNOWN = new ColumnLineage(List.of(), List.of(), List.of());
}
