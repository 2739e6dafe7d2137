package dev.cadastre.core.lineage;

import java.util.List;
import java.util.stream.Stream;

/**
 * Where each column of one output comes from.
 *
 * @param rowInputs the columns that choose, join, group or sort whole rows
 * @param doubts a sentence for each thing that could not be resolved, with no literal in it
 */
public record ColumnLineage(List<OutputColumn> columns, List<ColumnInput> rowInputs, List<String> doubts) {
    /** For an edge between tables that says nothing about their columns. */
    public static final ColumnLineage UNKNOWN = new ColumnLineage(List.of(), List.of(), List.of());

    /** Every use of an input column, for an output column or for whole rows. */
    public Stream<ColumnInput> inputs() {
        return Stream.concat(columns.stream().flatMap(column -> column.inputs().stream()), rowInputs.stream());
    }
}
