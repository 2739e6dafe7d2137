package dev.cadastre.core.ddl;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.schema.Column;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Databricks SQL on Unity Catalog: Spark's grammar, with fewer names allowed and more to say about views. */
final class DatabricksGrammar implements Grammar {
    private static final Pattern FORBIDDEN_IN_NAMES = Pattern.compile("[. /]");

    private final SparkGrammar spark = new SparkGrammar(SparkText::name);

    @Override
    public String describe(Target target, String description) throws Inexpressible {
        requireUnityName(target);
        // Here TABLE stands for a view too.
        return "COMMENT ON TABLE " + spark.name(target) + " IS " + SparkText.literal(description);
    }

    @Override
    public String describeColumn(Target target, Column column, String description) throws Inexpressible {
        requireUnityName(target);
        if (!target.isView()) {
            return spark.describeColumn(target, column, description);
        }
        if (column.path().isNested()) {
            throw new Inexpressible("Databricks has no statement that describes a nested field of a view");
        }
        return "COMMENT ON COLUMN " + spark.name(target) + "." + SparkText.name(column.steps()) + " IS "
                + SparkText.literal(description);
    }

    @Override
    public String setProperty(Target target, String key, String value) throws Inexpressible {
        requireUnityName(target);
        return spark.setProperty(target, key, value);
    }

    @Override
    public @Nullable String tagProvenance(Target target, Column column, String provenance) throws Inexpressible {
        if (target.isView() || column.path().isNested()) {
            return null;
        }
        // A tag's key may hold no dot.
        return "ALTER TABLE " + spark.name(target) + " ALTER COLUMN " + SparkText.name(column.steps())
                + " SET TAGS ('cadastre_provenance' = " + SparkText.literal(provenance) + ")";
    }

    private static void requireUnityName(Target target) throws Inexpressible {
        DatasetName name = target.name();
        if (name.namespace().size() != 1) {
            throw new Inexpressible("Unity Catalog has exactly one level of namespace");
        }
        if (name.path().stream().anyMatch(FORBIDDEN_IN_NAMES.asPredicate())) {
            throw new Inexpressible("Unity Catalog allows no dot, space or slash in a name");
        }
    }
}
