package dev.cadastre.core.governance;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.support.Recent;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Node;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one item under {@code columns}, in a single pass over its keys. A value at fault counts as absent. */
final class EntryReader {
    private static final Classification[] LEVELS = Classification.values();
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Recent<ColumnPath> PATHS = new Recent<>();
    private static final Recent<ColumnEntry.Lines> LINES = new Recent<>();

    private final Node.Mapping item;
    private final int line;
    private int nameLine;
    private int typeLine;
    private int classificationLine;
    private int descriptionLine;
    private int resolvesThroughLine;
    private @Nullable Integer id;
    private @Nullable ColumnPath name;
    private @Nullable ColumnPath renamingTo;
    private @Nullable String type;
    private @Nullable Classification classification;
    private @Nullable String description;
    private ColumnEntry.@Nullable Lowered lowered;
    private Release release = Release.NONE;
    private Provenance provenance = Provenance.HUMAN;
    private @Nullable String valueClass;
    private @Nullable String resolvesThrough;
    private List<String> tags = List.of();
    private @Nullable String reviewedAgainst;
    private boolean planned;
    private boolean dropped;
    private boolean pending;

    EntryReader(Node.Mapping item) {
        this.item = item;
        line = item.line();
        nameLine = line;
        typeLine = line;
        classificationLine = line;
        descriptionLine = line;
        resolvesThroughLine = line;
        for (Node.Entry entry : item.entries()) {
            if (!take(entry.key().text(), entry)) {
                take(entry.key().text().toLowerCase(Locale.ROOT), entry);
            }
        }
    }

    /** Null when the item has neither a name nor an id. */
    @Nullable
    ColumnEntry entry(int index, List<Node> allItems, boolean tablePlanned) {
        if (name == null && id == null) {
            return null;
        }
        // An entry whose name is at fault still takes part in the search for repeated ids.
        ColumnPath path =
                name == null ? ColumnPath.of("the entry", Integer.toString(index)) : wholeIfNumber(name, allItems);
        return new ColumnEntry(
                index,
                id,
                path,
                // A rename cannot move a field, so only the last part of the new name says anything.
                renamingTo == null ? List.of() : List.of(path.sibling(renamingTo.last())),
                type,
                classification,
                description,
                planned || tablePlanned,
                dropped,
                pending,
                lowered,
                release,
                provenance,
                valueClass,
                tags,
                resolvesThrough,
                reviewedAgainst,
                LINES.shared(new ColumnEntry.Lines(
                        line, nameLine, typeLine, classificationLine, descriptionLine, resolvesThroughLine)));
    }

    private boolean take(String key, Node.Entry entry) {
        Node value = entry.value();
        String text = value instanceof Node.Scalar scalar && !scalar.isBlank()
                ? scalar.text().strip()
                : null;
        switch (key) {
            case "id" -> id = Scalars.asWhole(text);
            case "name" -> {
                name = path(value);
                nameLine = entry.key().line();
            }
            case "type" -> {
                type = text;
                typeLine = entry.key().line();
            }
            case "classification" -> {
                classification = Scalars.asChoice(text, LEVELS);
                classificationLine = entry.key().line();
            }
            case "description" -> {
                description = Words.tidy(text);
                descriptionLine = entry.key().line();
            }
            case "renaming_to" -> renamingTo = text == null ? null : path(value);
            case "planned" -> planned = Scalars.isTrue(text);
            case "dropped" -> dropped = Scalars.isTrue(text);
            case "pending" -> pending = Scalars.isTrue(text);

            case "lowered" -> lowered = value instanceof Node.Mapping keys ? lowered(keys) : null;
            case "exported", "transferred" -> release = Release.of(item);
            case "provenance" ->
                provenance = requireNonNullElse(Scalars.asChoice(text, Provenance.values()), provenance);
            case "class" -> valueClass = text;
            case "resolves_through" -> {
                resolvesThrough = text;
                resolvesThroughLine = entry.key().line();
            }
            case "tags" -> tags = tags(value);
            case "reviewed_against" -> reviewedAgainst = text;
            default -> {
                return false;
            }
        }
        return true;
    }

    /** A number such as 1.10 is one name, unless the file has a struct named 1 for it to lie in. */
    private static ColumnPath wholeIfNumber(ColumnPath path, List<Node> allItems) {
        if (!path.isNested()
                || !path.parts().stream().allMatch(part -> DIGITS.matcher(part).matches())) {
            return path;
        }
        String outer = path.parts().get(0);
        boolean inStruct = allItems.stream()
                .anyMatch(other -> other instanceof Node.Mapping keys && outer.equals(keys.text("name")));
        return inStruct ? path : ColumnPath.of(path.toString());
    }

    private static List<String> tags(Node value) {
        if (value instanceof Node.Mapping keys) {
            return keys.entries().stream()
                    .flatMap(tag ->
                            tags(tag.value()).stream().map(text -> tag.key().text() + "=" + text))
                    .toList();
        }
        if (value instanceof Node.Sequence list) {
            return list.items().stream().flatMap(tag -> tags(tag).stream()).toList();
        }
        return value instanceof Node.Scalar tag && !tag.isBlank()
                ? List.of(tag.text().strip())
                : List.of();
    }

    private static @Nullable ColumnPath path(Node value) {
        try {
            return value instanceof Node.Scalar scalar ? PATHS.shared(NameShapes.column(scalar.text())) : null;
        } catch (IllegalArgumentException alreadyReported) {
            return null;
        }
    }

    private static ColumnEntry.@Nullable Lowered lowered(Node.Mapping keys) {
        Classification from = Scalars.asChoice(keys.text("from"), LEVELS);
        String because = keys.text("because");
        return from == null || because == null ? null : new ColumnEntry.Lowered(from, because);
    }
}
