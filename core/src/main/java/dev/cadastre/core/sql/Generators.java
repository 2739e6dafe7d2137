package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Functions that give rows: UNNEST, explode and their kin. */
final class Generators {
    /** Those that give several columns in a select list too. */
    static final Set<String> IN_SELECT = Keywords.words(
            "explode explode_outer posexplode posexplode_outer inline inline_outer stack json_tuple unnest");

    private static final Set<String> ONE_COLUMN = Keywords.words("""
            generate_series range generate_subscripts regexp_split_to_table string_to_table regexp_matches
            json_object_keys jsonb_object_keys jsonb_path_query""");

    private final Trace trace;
    private final Evaluator evaluator;

    Generators(Trace trace, Evaluator evaluator) {
        this.trace = trace;
        this.evaluator = evaluator;
    }

    /** @param aliases how many names the statement gives to the columns */
    List<Slot> inFrom(Call call, int aliases, Scope scope) {
        return columns(call, aliases, scope, false);
    }

    List<Slot> inSelect(Call call, int aliases, Scope scope) {
        return columns(call, aliases, scope, true);
    }

    private List<Slot> columns(Call call, int aliases, Scope scope, boolean inSelect) {
        String function = call.function().replace("_outer", "");
        List<Value> arguments = evaluator.arguments(call, scope);
        Value first = arguments.isEmpty() ? Value.NOTHING : arguments.get(0);
        Value all = Value.mix(arguments, Flow.TRANSFORM);
        if (ONE_COLUMN.contains(function)) {
            return List.of(Slot.of(function.equals("range") && trace.speaks(Dialect.SPARK) ? "id" : function, all));
        }
        return switch (function) {
            case "unnest" ->
                trace.speaks(Dialect.DUCKDB)
                        ? duckDbUnnest(call, first, inSelect)
                        : unnest(arguments, aliases, inSelect);
            case "explode" -> explode(first, aliases);
            case "posexplode" -> {
                List<Slot> slots = new ArrayList<>(explode(first, aliases - 1));
                slots.add(0, Slot.of("pos", first.flat(Flow.INDIRECT)));
                yield slots;
            }
            case "inline" -> fields(first.element());
            case "stack" -> stack(call, arguments);
            case "json_tuple" -> {
                List<Slot> slots = new ArrayList<>();
                while (slots.size() < arguments.size() - 1) {
                    slots.add(Slot.of("c" + slots.size(), all));
                }
                yield slots;
            }
            case "json_each", "jsonb_each", "json_each_text", "jsonb_each_text" ->
                List.of(Slot.of(Value.KEY, all), Slot.of(Value.VALUE, all));
            case "json_array_elements",
                    "jsonb_array_elements",
                    "json_array_elements_text",
                    "jsonb_array_elements_text" -> List.of(Slot.of(Value.VALUE, all));
            default -> {
                trace.doubt("What the table function " + function + " reads and gives is not known.");
                yield List.of(Slot.open(all));
            }
        };
    }

    private static List<Slot> explode(Value of, int aliases) {
        return of.shape() == Value.Shape.MAP || aliases == 2
                ? List.of(Slot.of(Value.KEY, of.part(Value.KEY)), Slot.of(Value.VALUE, of.part(Value.VALUE)))
                : List.of(Slot.of("col", of.element()));
    }

    /** Trino and PostgreSQL spread a list of rows into its fields, unless it is given a single name. */
    private List<Slot> unnest(List<Value> arguments, int aliases, boolean inSelect) {
        List<Slot> slots = new ArrayList<>();
        boolean spreads = !inSelect && aliases != arguments.size();
        for (Value argument : arguments) {
            if (argument.shape() == Value.Shape.MAP) {
                slots.addAll(explode(argument, 2));
            } else if (spreads && argument.element().shape() == Value.Shape.STRUCT) {
                slots.addAll(fields(argument.element()));
            } else if (argument.shape() == Value.Shape.OPAQUE && aliases > arguments.size()) {
                slots.add(Slot.open(argument.flat(Flow.TRANSFORM)));
            } else {
                slots.add(Slot.of("unnest", argument.element()));
            }
        }
        return slots;
    }

    private List<Slot> duckDbUnnest(Call call, Value of, boolean inSelect) {
        if (call.arguments().size() > 1) {
            boolean recursive = call.arguments().size() == 2
                    && "recursive".equalsIgnoreCase(call.arguments().get(1).name());
            Value inner = of;
            while (inner.shape() == Value.Shape.LIST) {
                inner = inner.element();
            }
            if (inner.shape() == Value.Shape.STRUCT) {
                return recursive ? leaves(inner) : fields(of.flat(Flow.TRANSFORM));
            }
            return List.of(Slot.of("unnest", Value.mix(List.of(of), Flow.TRANSFORM)));
        }
        return of.shape() == Value.Shape.STRUCT && inSelect ? fields(of) : List.of(Slot.of("unnest", of.element()));
    }

    private static List<Slot> leaves(Value struct) {
        List<Slot> leaves = new ArrayList<>();
        struct.parts()
                .forEach((name, field) -> leaves.addAll(
                        field.shape() == Value.Shape.STRUCT ? leaves(field) : List.of(Slot.of(name, field))));
        return leaves;
    }

    private List<Slot> fields(Value struct) {
        if (struct.shape() != Value.Shape.STRUCT) {
            trace.doubt("The fields that are spread into columns are not known.");
        }
        return Relation.fieldsOf(struct).slots();
    }

    private List<Slot> stack(Call call, List<Value> arguments) {
        int rows = call.argument(0) instanceof Literal literal ? literal.position() : 0;
        if (rows == 0) {
            return fields(Value.mix(arguments, Flow.TRANSFORM));
        }
        int width = (arguments.size() + rows - 2) / rows;
        List<Slot> slots = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            List<Value> cells = new ArrayList<>();
            for (int index = column + 1; index < arguments.size(); index += width) {
                cells.add(arguments.get(index));
            }
            slots.add(Slot.of("col" + column, Values.either(cells)));
        }
        return slots;
    }
}
