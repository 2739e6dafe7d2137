package dev.cadastre.core.events;

import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.text.Tree;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code schema} facet, stored as a name, a type, a description and the inner fields for each field. */
public final class SchemaFacet {
    private SchemaFacet() {}

    /** Null when it lists no field. */
    static @Nullable HashedText read(Tree facet) {
        List<Object> fields = encode(facet.get("fields"));
        return fields.isEmpty() ? null : HashedText.of(fields);
    }

    public static Schema decode(String json) {
        return new Schema(fields(Tree.parse(json)));
    }

    private static List<Object> encode(Tree fields) {
        List<Object> encoded = new ArrayList<>();
        for (Tree field : fields.items()) {
            String name = field.get("name").string();
            if (!name.isEmpty()) {
                encoded.add(List.of(
                        name,
                        field.get("type").string(),
                        field.get("description").string(),
                        encode(field.get("fields"))));
            }
        }
        return encoded;
    }

    private static List<Field> fields(Tree stored) {
        return stored.items().stream()
                .map(field -> new Field(
                        null,
                        field.at(0).string(),
                        type(field),
                        false,
                        Words.tidy(field.at(2).text())))
                .toList();
    }

    private static DataType type(Tree field) {
        String type = field.at(1).string();
        List<Field> inner = fields(field.at(3));
        List<String> names = inner.stream().map(Field::name).toList();
        if (inner.isEmpty()) {
            return new DataType.Primitive(type.isEmpty() ? DataType.UNKNOWN : type);
        } else if (names.equals(List.of("_element"))) {
            return new DataType.ListOf(inner.get(0).type());
        } else if (type.equalsIgnoreCase("map") && names.equals(List.of("key", "value"))) {
            return new DataType.MapOf(inner.get(0).type(), inner.get(1).type());
        }
        return new DataType.Struct(inner);
    }
}
