package dev.cadastre.core.name;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named field at any depth: {@code address.city}, {@code items.sku} in a list, {@code m.value.x} in a map. */
public record ColumnPath(List<String> parts) {
    public ColumnPath {
        parts = List.copyOf(parts);
        if (parts.isEmpty()) {
            throw new IllegalArgumentException("it is empty");
        }
    }

    public static ColumnPath of(String... parts) {
        return new ColumnPath(List.of(parts));
    }

    /** Reads a path, or throws {@link IllegalArgumentException} with a clause saying why not. */
    public static ColumnPath parse(String text) {
        return new ColumnPath(NameSyntax.split(text));
    }

    /** Reads a path, or else takes the whole text for one column's name. */
    public static ColumnPath parseOrName(String text) {
        try {
            return parse(text);
        } catch (IllegalArgumentException notAPath) {
            return of(text);
        }
    }

    public String last() {
        return parts.get(parts.size() - 1);
    }

    public boolean isNested() {
        return parts.size() > 1;
    }

    /** Whether this field lies inside the other one, at any depth. */
    public boolean isInside(ColumnPath outer) {
        return parts.size() > outer.parts.size()
                && parts.subList(0, outer.parts.size()).equals(outer.parts);
    }

    /** This path, with the outer field that it lies inside under another name. */
    public ColumnPath moved(ColumnPath outer, ColumnPath renamedOuter) {
        List<String> moved = new ArrayList<>(renamedOuter.parts);
        moved.addAll(parts.subList(outer.parts.size(), parts.size()));
        return new ColumnPath(moved);
    }

    public ColumnPath sibling(String name) {
        List<String> sibling = new ArrayList<>(parts);
        sibling.set(sibling.size() - 1, name);
        return new ColumnPath(sibling);
    }

    // Written out because the generated pair is linked at run time, which a short process pays for.
    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof ColumnPath path) || parts.size() != path.parts.size()) {
            return false;
        }
        return parts.size() == 1 ? parts.get(0).equals(path.parts.get(0)) : parts.equals(path.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }

    @Override
    public String toString() {
        return NameSyntax.join(parts);
    }
}
