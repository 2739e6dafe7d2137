package dev.cadastre.core.events;

import dev.cadastre.core.text.Tree;
import java.util.Set;

/**
 * A part of the graph that outlives runs. Each merges events so that their order and their repeats make no difference.
 * One that the store has handed to a reader never changes.
 */
public abstract sealed class LineageRecord permits DatasetRecord, Production {
    LineageRecord() {}

    /** The hashes of the texts that it refers to. */
    public abstract Set<String> texts();

    public abstract String encode();

    public static LineageRecord decode(String document) {
        Tree stored = Tree.parse(document);
        return stored.at(0).string().equals(Production.KIND) ? Production.decode(stored) : DatasetRecord.decode(stored);
    }
}
