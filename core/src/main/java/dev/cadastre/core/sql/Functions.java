package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What functions do with their arguments. One that is not listed mixes them all into its result. */
final class Functions {
    static final Set<String> SCHEMAS = Keywords.words("pg_catalog system builtin");
    static final Set<String> STRUCTS = Keywords.words("struct named_struct row struct_pack");
    static final Set<String> SUBSCRIPTS = Keywords.words(
            "element_at try_element_at list_extract list_element array_extract struct_extract map_extract_value");

    /** These read tables that only a string names. */
    static final Set<String> DYNAMIC = Keywords.words("""
            query_to_xml query_to_xml_and_xmlschema table_to_xml table_to_xml_and_xmlschema cursor_to_xml schema_to_xml
            database_to_xml dblink""");

    private static final Set<String> COUNTING = Keywords.words("""
            count count_if countif approx_count_distinct approx_distinct regr_count cardinality size array_size
            array_length""");
    /** The result is one of the arguments, or lists and maps joined into one. */
    private static final Set<String> CHOOSING = Keywords.words("""
            case coalesce ifnull nvl greatest least list_concat array_concat array_cat array_union map_concat""");
    /** The result has the shape and values of the first argument, and the others steer it. */
    private static final Set<String> PICKING = Keywords.words("""
            nullif any_value arbitrary first last first_value last_value nth_value max_by min_by arg_max arg_min argmax
            argmin slice list_slice array_slice array_distinct list_distinct array_sort list_sort sort_array
            array_compact array_except array_remove""");

    private Functions() {}

    static Value apply(String function, List<Value> arguments) {
        if (arguments.isEmpty()) {
            return Value.NOTHING;
        } else if (COUNTING.contains(function)) {
            return Value.mix(arguments, Flow.COUNT);
        } else if (CHOOSING.contains(function)) {
            return Values.either(arguments).via(Flow.TRANSFORM);
        }
        Value first = arguments.get(0);
        List<Value> rest = arguments.subList(1, arguments.size());
        if (PICKING.contains(function)) {
            // max_by(x, key, n) gives a list of x.
            boolean several = arguments.size() == 3 && (function.endsWith("_by") || function.startsWith("arg"));
            return steered(several ? Value.list(first) : first, rest);
        }
        return switch (function) {
            case "grouping", "grouping_id" -> Value.mix(arguments, Flow.INDIRECT);
            case "if", "iff", "nvl2" -> steered(Values.either(rest), List.of(first));
            case "lag", "lead" ->
                steered(
                        rest.size() > 1 ? Values.either(List.of(first, rest.get(1))) : first,
                        rest.subList(0, Math.min(1, rest.size())));
            case "min", "max" -> steered(rest.isEmpty() ? first : Value.list(first), rest);
            case "array",
                    "list_value",
                    "list_pack",
                    "array_value",
                    "array_agg",
                    "list",
                    "collect_list",
                    "collect_set" -> Value.list(Values.either(arguments));
            case "unnest", "explode", "explode_outer" ->
                first.element().shape() == Value.Shape.LIST && !rest.isEmpty()
                        ? first.flat(Flow.TRANSFORM)
                        : first.element();
            case "map", "map_from_arrays" -> map(arguments);
            case "flatten" -> first.element().via(Flow.TRANSFORM);
            case "map_keys" -> Value.list(first.part(Value.KEY));
            case "map_values" -> Value.list(first.part(Value.VALUE));
            case "map_entries" -> Value.list(entry(first));
            case "map_agg" -> Value.map(first, Values.either(rest));
            default -> Value.mix(arguments, Flow.TRANSFORM);
        };
    }

    static Value steered(Value value, List<Value> keys) {
        return value.via(Flow.TRANSFORM).plus(Value.mix(keys, Flow.INDIRECT));
    }

    /** Keys and values come in turn, singly or as two lists. */
    private static Value map(List<Value> arguments) {

        List<Value> keys = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            (index % 2 == 0 ? keys : values).add(arguments.get(index));
        }
        return arguments.size() % 2 == 0
                ? Value.map(Value.mix(keys, Flow.TRANSFORM), Value.mix(values, Flow.TRANSFORM))
                : Value.mix(arguments, Flow.TRANSFORM);
    }

    private static Value entry(Value map) {
        Map<String, Value> fields = new LinkedHashMap<>();
        fields.put(Value.KEY, map.part(Value.KEY));
        fields.put(Value.VALUE, map.part(Value.VALUE));
        return Value.struct(fields);
    }
}
