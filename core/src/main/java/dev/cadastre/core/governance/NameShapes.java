package dev.cadastre.core.governance;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Shape;

/** The names that files hold. */
public final class NameShapes {
    public static final Shape COLUMN = Scalars.parsed(
            "a column's name",
            "Write a nested field as address.city, and a name with a dot in it as '\"a.b\"'.",
            ColumnPath::parse);
    public static final Shape DATASET =
            Scalars.parsed("a dataset's name", "Write it as source:namespace.table.", NamePattern::parse);

    private NameShapes() {}
}
