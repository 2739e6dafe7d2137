package dev.cadastre.core.ddl;

import dev.cadastre.core.schema.Column;
import dev.cadastre.core.source.Change;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.SourceSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An engine for which changes can be printed as SQL. */
public enum SqlDialect {
    SPARK(new SparkGrammar(SparkText::scriptName)),
    TRINO(new TrinoGrammar()),
    DATABRICKS(new DatabricksGrammar());

    // Every grammar is stateless.
    @SuppressWarnings("ImmutableEnumChecker")
    private final Grammar grammar;

    SqlDialect(Grammar grammar) {
        this.grammar = grammar;
    }

    /**
     * One line for each change, in order: a statement that ends in {@code ;}, or a {@code --} comment that says why
     * this engine cannot make the change. A description's provenance follows it, where the engine has tags.
     *
     * @param engineCatalog the engine's name for the catalog; null leaves it to the session
     */
    public List<String> statements(
            @Nullable String engineCatalog, SourceSettings source, ObservedDataset dataset, List<Change> changes) {
        Target target = new Target(engineCatalog, dataset);
        List<String> lines = new ArrayList<>(changes.size());
        for (Change change : changes) {
            try {
                lines.add(statement(target, source, change) + ";");
                if (change instanceof Change.ColumnDoc doc && doc.provenance() != null) {
                    Stream.ofNullable(grammar.tagProvenance(target, doc.column(), doc.provenance()))
                            .forEach(tag -> lines.add(tag + ";"));
                }
            } catch (Inexpressible reason) {
                lines.add(comment(
                        "Cannot set " + subject(change) + " of " + dataset.name() + ": " + reason.getMessage() + "."));
            }
        }
        return List.copyOf(lines);
    }

    private String statement(Target target, SourceSettings source, Change change) throws Inexpressible {
        if (change instanceof Change.ColumnDoc doc) {
            requireAddressable(target, doc.column());
            return grammar.describeColumn(target, doc.column(), doc.after());
        }
        if (change instanceof Change.Owner) {
            return grammar.setProperty(target, source.ownerProperty(), change.after());
        }
        if (change instanceof Change.Domain) {
            return grammar.setProperty(target, source.domainProperty(), change.after());
        }
        return grammar.describe(target, change.after());
    }

    private static void requireAddressable(Target target, Column column) throws Inexpressible {
        if (column.inMapKey()) {
            throw new Inexpressible("a field inside the key of a map cannot be altered");
        }
        if (target.isAmbiguous(column)) {
            throw new Inexpressible("the engine ignores case, and so cannot tell two of the fields apart");
        }
    }

    private static String subject(Change change) {
        if (change instanceof Change.ColumnDoc doc) {
            return "the description of column " + doc.column().path();
        }
        if (change instanceof Change.Owner) {
            return "the owner";
        }
        return change instanceof Change.Domain ? "the domain" : "the description";
    }

    /** A name must not end the comment, or be taken for a variable or for the end of a statement. */
    private static String comment(String text) {
        StringBuilder comment = new StringBuilder("-- ");
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (SqlText.isHidden(character) || character == ';' || text.startsWith("${", index)) {
                comment.append("\\u").append(SqlText.hexadecimal(character));
            } else {
                comment.append(character);
            }
        }
        return comment.toString();
    }
}
