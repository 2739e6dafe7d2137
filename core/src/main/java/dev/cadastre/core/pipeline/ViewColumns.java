package dev.cadastre.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.lineage.ColumnInput;
import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/** Gives the columns of a view's query the view's own names. */
final class ViewColumns {
    private ViewColumns() {}

    /** By position, since a view can name its columns apart from its query. A star may have grown since, so then by name. */
    static ColumnLineage named(ColumnLineage query, Schema view) {
        List<String> names = view.fields().stream().map(Field::name).toList();
        if (query.columns().stream().anyMatch(column -> column.name() == null)) {
            return anyWhereUnknown(query, names);
        }
        List<String> given = query.columns().stream()
                .map(column -> requireNonNull(column.name()))
                .filter(name -> !name.isNested())
                .map(ColumnPath::last)
                .toList();
        if (given.size() != names.size()) {
            return anyWhereUnknown(query, names);
        }
        List<OutputColumn> columns = new ArrayList<>();
        int position = -1;
        for (OutputColumn column : query.columns()) {
            ColumnPath name = requireNonNull(column.name());
            position += name.isNested() ? 0 : 1;
            ColumnPath renamed = name.moved(ColumnPath.of(name.parts().get(0)), ColumnPath.of(names.get(position)));
            columns.add(new OutputColumn(
                    renamed, column.inputs(), column.expression(), column.estimated(), column.literalsHash()));
        }
        return new ColumnLineage(columns, query.rowInputs(), query.doubts());
    }

    /** A column of the view that its query does not name may be any of those that are left over. */
    private static ColumnLineage anyWhereUnknown(ColumnLineage query, List<String> names) {
        List<OutputColumn> columns = new ArrayList<>();
        List<ColumnInput> leftOver = new ArrayList<>();
        List<String> unnamed = new ArrayList<>(names);
        for (OutputColumn column : query.columns()) {
            String top = column.name() == null ? null : column.name().parts().get(0);
            if (top != null && names.stream().anyMatch(top::equalsIgnoreCase)) {
                columns.add(column);
                unnamed.removeIf(top::equalsIgnoreCase);
            } else {
                leftOver.addAll(column.inputs());
            }
        }
        unnamed.forEach(name -> columns.add(new OutputColumn(ColumnPath.of(name), leftOver, null, true)));
        return new ColumnLineage(columns, query.rowInputs(), query.doubts());
    }
}
