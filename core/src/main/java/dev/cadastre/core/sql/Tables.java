package dev.cadastre.core.sql;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which dataset a statement means by a name. */
@FunctionalInterface
public interface Tables {
    /**
     * A table as far as it is known.
     *
     * @param schema null when its columns are not known
     */
    record Table(DatasetName name, @Nullable Schema schema) {}

    /** Takes the parts of a name as they are written, without quotes. It always answers, for an unknown table too. */
    Table find(List<String> name);
}
