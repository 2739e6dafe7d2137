package dev.cadastre.core.pipeline;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import java.util.Collection;
import java.util.List;

/** Says which dataset SQL means by a name. */
public final class TableNames {
    /** The names are all that could be meant: those that exist, those that have a file, those about to be made. */
    public TableNames(Project project, Collection<DatasetName> names) {}

    /** The dataset that a pipeline means. A name that fits none is taken to lie in the pipelines' own source. */
    public DatasetName resolve(List<String> written) {
        throw new UnsupportedOperationException();
    }
}
