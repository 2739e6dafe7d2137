package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Lambda;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that take a lambda. Its parameters stand for the parts of the other arguments. */
final class Lambdas {
    private final Evaluator evaluator;

    Lambdas(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    Value call(String function, Call call, Scope scope) {
        List<Value> values = new ArrayList<>();
        List<Lambda> lambdas = new ArrayList<>();
        for (Item argument : call.arguments()) {
            if (argument.expression() instanceof Lambda lambda) {
                lambdas.add(lambda);
            } else {
                values.add(evaluator.value(argument.expression(), scope));
            }
        }
        Value known = values.size() == 1 && lambdas.size() == 1
                ? overOne(function, values.get(0), lambdas.get(0), scope)
                : null;
        if (known != null) {
            return known;
        }
        Value any = Value.mix(values, Flow.TRANSFORM);
        for (Lambda lambda : lambdas) {
            values.add(apply(
                    lambda, lambda.parameters().stream().map(parameter -> any).toList(), scope));
        }
        return Value.mix(values, Flow.TRANSFORM);
    }

    private @Nullable Value overOne(String function, Value of, Lambda lambda, Scope scope) {
        List<Value> element = List.of(of.element());
        List<Value> entry = List.of(of.part(Value.KEY), of.part(Value.VALUE));
        return switch (function) {
            case "transform", "list_transform", "array_transform", "list_apply", "array_apply", "apply" ->
                Value.list(apply(lambda, element, scope));
            case "filter", "list_filter", "array_filter" ->
                Functions.steered(of, List.of(apply(lambda, element, scope)));
            case "array_sort" ->
                Functions.steered(of, List.of(apply(lambda, List.of(of.element(), of.element()), scope)));
            case "exists", "forall", "any_match", "all_match", "none_match" ->
                apply(lambda, element, scope).flat(Flow.TRANSFORM);
            case "map_filter" -> Functions.steered(of, List.of(apply(lambda, entry, scope)));
            case "transform_keys" -> Value.map(apply(lambda, entry, scope), entry.get(1));
            case "transform_values" -> Value.map(entry.get(0), apply(lambda, entry, scope));
            default -> null;
        };
    }

    /** A parameter with no argument is an index. */
    Value apply(Lambda lambda, List<Value> arguments, Scope scope) {
        Scope inner = new Scope(scope);
        for (int index = 0; index < lambda.parameters().size(); index++) {
            Value argument = index < arguments.size() ? arguments.get(index) : Value.NOTHING;
            inner.aliases().add(Slot.of(lambda.parameters().get(index), argument));
        }
        return evaluator.value(lambda.body(), inner);
    }
}
