package dev.cadastre.core.schema;

import java.util.List;

/** The type of a field. */
public sealed interface DataType {
    /** The spelling for a column that has shown no value yet. It differs from no type. */
    String UNKNOWN = "unknown";
    /**
     * How governance files spell this type. A struct is only {@code struct}, because its fields have entries of their
     * own and adding one must not retype the whole.
     */
    String spelling();

    /** A type without parts, in its source's own words: {@code long}, {@code decimal(10,2)}. */
    record Primitive(String spelling) implements DataType {}

    record Struct(List<Field> fields) implements DataType {
        public Struct {
            fields = List.copyOf(fields);
        }

        @Override
        public String spelling() {
            return "struct";
        }
    }

    record ListOf(DataType element) implements DataType {
        @Override
        public String spelling() {
            return "list<" + element.spelling() + ">";
        }
    }

    record MapOf(DataType key, DataType value) implements DataType {
        @Override
        public String spelling() {
            return "map<" + key.spelling() + "," + value.spelling() + ">";
        }
    }

    /** Whether it has values of its own, perhaps in a list or map, and not only the fields of structs. */
    default boolean holdsValues() {
        if (this instanceof ListOf list) {
            return list.element().holdsValues();
        }
        return this instanceof MapOf map
                ? map.key().holdsValues() || map.value().holdsValues()
                : !(this instanceof Struct);
    }
}
