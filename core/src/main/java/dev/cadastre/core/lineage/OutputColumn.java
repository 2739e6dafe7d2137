package dev.cadastre.core.lineage;

import dev.cadastre.core.name.ColumnPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that is written, and what it is made of.
 *
 * @param name null when it may be any column of the output. A field of a struct that is built field by field has an
 *     entry of its own, after that of the struct, which lists the inputs of all its fields
 * @param inputs one may stand twice, with different flows
 * @param expression the SQL that computes it, with literals blanked; null when it is not known
 * @param estimated whether the inputs may be too many, because something could not be resolved
 * @param literalsHash of what was blanked in the expression, so that a change to it shows; null when nothing was
 */
public record OutputColumn(
        @Nullable ColumnPath name,
        List<ColumnInput> inputs,
        @Nullable String expression,
        boolean estimated,
        @Nullable String literalsHash) {
    public OutputColumn(
            @Nullable ColumnPath name, List<ColumnInput> inputs, @Nullable String expression, boolean estimated) {
        this(name, inputs, expression, estimated, null);
    }
}
