package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.ColumnLineage;
import dev.cadastre.core.name.DatasetName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement writes and reads.
 *
 * @param target null for a plain query
 * @param inputs every table that it reads, each once. The target is one only when its own rows are read
 */
public record StatementLineage(@Nullable DatasetName target, List<DatasetName> inputs, ColumnLineage columns) {}
