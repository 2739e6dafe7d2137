package dev.cadastre.core.sql;

import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Cast;
import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Lambda;
import dev.cadastre.core.sql.Expression.Literal;
import dev.cadastre.core.sql.Expression.Member;
import dev.cadastre.core.sql.Expression.Name;
import dev.cadastre.core.sql.Expression.Star;
import dev.cadastre.core.sql.Expression.Subquery;
import dev.cadastre.core.sql.Expression.Subscript;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Works out what an expression is made of. */
final class Evaluator {
    private final Trace trace;
    private final QueryTracer queries;
    private final Resolver resolver;
    private final Stars stars;
    private final Lambdas lambdas;
    private int depth;

    Evaluator(Trace trace, QueryTracer queries) {
        this.trace = trace;
        this.queries = queries;
        resolver = new Resolver(trace);
        stars = new Stars(trace, this, resolver);
        lambdas = new Lambdas(this);
    }

    Resolver resolver() {
        return resolver;
    }

    Stars stars() {
        return stars;
    }

    Value value(Expression expression, Scope scope) {
        // The parser's own limit does not see through named windows, which may even name themselves.
        if (++depth > Unreadable.DEPTH_LIMIT) {
            throw Unreadable.tooDeep(0);
        }
        Value value = compute(expression, scope);
        depth--;
        trace.spend(value.size());
        return value;
    }

    List<Value> values(List<Expression> expressions, Scope scope) {
        List<Value> values = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            values.add(value(expression, scope));
        }
        return values;
    }

    private Value compute(Expression expression, Scope scope) {
        if (expression instanceof Name name) {
            return resolver.resolve(name.parts(), scope).value();
        } else if (expression instanceof Call call) {
            return call(call, scope);
        } else if (expression instanceof Cast cast) {
            return Values.cast(value(cast.of(), scope), cast.type());
        } else if (expression instanceof Member member) {
            return resolver.field(value(member.of(), scope), member.name());
        } else if (expression instanceof Subscript subscript) {
            return subscript(value(subscript.of(), scope), subscript.index(), scope);
        } else if (expression instanceof Star star) {
            return stars.expand(star, scope).row();
        } else if (expression instanceof Subquery subquery) {
            return subquery.existsOnly()
                    ? trace.steering(() -> queries.relation(subquery.query(), scope))
                    : queries.relation(subquery.query(), scope).scalar();
        } else if (expression instanceof Lambda lambda) {
            return lambdas.apply(lambda, List.of(), scope);
        }
        return Value.NOTHING;
    }

    private Value subscript(Value of, Expression index, Scope scope) {
        Value key = value(index, scope).flat(Flow.INDIRECT);
        if (of.shape() != Value.Shape.STRUCT) {
            boolean byField = of.shape() == Value.Shape.LIST && index instanceof Literal literal && literal.isString();
            return (byField ? of : of.part(of.shape() == Value.Shape.MAP ? Value.VALUE : Value.ELEMENT)).plus(key);
        }
        if (index instanceof Literal literal) {
            String name = literal.asName();
            if (name != null) {
                return resolver.field(of, name);
            } else if (literal.position() > 0
                    && literal.position() <= of.parts().size()) {
                return List.copyOf(of.parts().values()).get(literal.position() - 1);
            }
        }
        return resolver.anyField(of).plus(key);
    }

    private Value call(Call written, Scope scope) {
        Call call = withReceiver(written, scope);
        Value result = result(call, scope);
        List<Value> keys = values(call.keys(), scope);
        Set<String> seen = new HashSet<>();
        for (String name = call.window(); name != null && seen.add(name); ) {
            Call window = scope.window(name);
            keys.addAll(window == null ? List.of() : values(window.keys(), scope));
            name = window == null ? null : window.window();
        }
        return keys.isEmpty() ? result : result.plus(Value.mix(keys, Flow.INDIRECT));
    }

    /** DuckDB reads {@code email.lower()} as {@code lower(email)}. */
    private Call withReceiver(Call call, Scope scope) {
        List<String> qualifier = call.qualifier();
        if (qualifier.isEmpty()
                || !trace.speaks(Dialect.DUCKDB)
                || resolver.find(qualifier, scope, !qualifier.equals(List.of("main"))) == null) {
            return call;
        }
        List<Item> arguments = new ArrayList<>(call.arguments());
        arguments.add(0, Item.of(new Name(qualifier), null));
        return new Call(List.of(), call.function(), arguments, call.keys(), call.window());
    }

    private Value result(Call call, Scope scope) {
        // A function of the user's own may share its name with one of the engine's.
        boolean builtIn = call.qualifier().isEmpty()
                || Functions.SCHEMAS.contains(call.qualifier().get(0).toLowerCase(Locale.ROOT));
        String function = builtIn ? call.function() : "";
        if (function.equals("columns") || function.equals("unpack")) {
            return stars.columns(call, scope);
        } else if (function.equals("identifier") && trace.speaks(Dialect.SPARK)) {
            trace.doubt("IDENTIFIER names a column by a string, so it may be any.");
            return Resolver.anyInSight(scope);
        } else if (Functions.DYNAMIC.contains(function)) {
            trace.doubt("What " + function + " reads is not known.");
            return Value.mix(arguments(call, scope), Flow.TRANSFORM).asEstimate();
        } else if (Functions.STRUCTS.contains(function)) {
            return struct(call, scope);
        } else if (Functions.SUBSCRIPTS.contains(function) && call.arguments().size() == 2) {
            return subscript(value(call.argument(0), scope), call.argument(1), scope);
        } else if (function.equals("count") && call.argument(0) instanceof Star star && star.of() == null) {
            return Value.NOTHING;
        }
        for (Item argument : call.arguments()) {
            if (argument.expression() instanceof Lambda) {
                return lambdas.call(function, call, scope);
            }
        }
        return Functions.apply(function, arguments(call, scope));
    }

    List<Value> arguments(Call call, Scope scope) {
        List<Value> arguments = new ArrayList<>(call.arguments().size());
        for (Item argument : call.arguments()) {
            arguments.add(value(argument.expression(), scope));
        }
        return arguments;
    }

    private Value struct(Call call, Scope scope) {
        List<Slot> fields = new ArrayList<>();
        boolean paired = call.function().equals("named_struct");
        for (int index = 0; index < call.arguments().size(); index++) {
            Item argument = call.arguments().get(index);
            if (paired) {
                String name = argument.expression() instanceof Literal literal ? literal.asName() : null;
                Value field = value(call.argument(++index), scope);
                fields.add(name == null ? Slot.open(field) : Slot.of(name, field));
            } else if (argument.expression() instanceof Star star) {
                fields.addAll(stars.expand(star, scope).slots());
            } else {
                boolean anonymous =
                        call.function().equals("row") && argument.aliases().isEmpty() && !trace.speaks(Dialect.SPARK);
                fields.add(Slot.of(anonymous ? null : argument.name(), value(argument.expression(), scope)));
            }
        }
        return new Relation(fields).row();
    }
}
