package dev.cadastre.core.sql;

import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Lambda;
import dev.cadastre.core.sql.Expression.Star;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the expressions that have a syntax of their own: intervals, CASE, lists, structs, maps and stars. */
final class ConstructParser {
    private final Cursor in;
    private final ExpressionParser expressions;
    private final TypeParser types;

    ConstructParser(Cursor in, ExpressionParser expressions, TypeParser types) {
        this.in = in;
        this.expressions = expressions;
        this.types = types;
    }

    boolean atInterval() {
        Token amount = in.peek(1);
        return in.at("interval")
                && (amount.isString()
                        || amount.isNumber()
                        || amount.is("(")
                        || amount.is("?")
                        || (amount.is("-")
                                && TypeParser.UNITS.contains(in.peek(3).key()))
                        || (amount.isName()
                                && !Keywords.isReserved(amount)
                                && TypeParser.UNITS.contains(in.peek(2).key())));
    }

    Expression interval() {
        in.next();
        List<Expression> amounts = new ArrayList<>();
        do {
            amounts.add(expressions.operand());
            types.intervalUnits();
        } while (!in.peek().isName()
                && TypeParser.UNITS.contains(in.peek(1).key())
                && !in.at(",")
                && !in.peek().closes()
                && (!in.peek().isOperator() || in.at("?")));
        return Call.operation(amounts);
    }

    Expression caseExpression() {
        List<Expression> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        if (!in.at("when")) {
            conditions.add(expressions.expression());
        }
        while (in.take("when")) {
            conditions.add(expressions.expression());
            in.expect("then");
            results.add(expressions.expression());
        }
        if (in.take("else")) {
            results.add(expressions.expression());
        }
        in.expect("end");
        return Call.of("case", results, conditions);
    }

    Expression list() {
        in.expect("[");
        List<Expression> elements = in.at("]") ? List.of() : in.separated(expressions::expression);
        Expression list = Call.of("array", elements, List.of());
        if (in.take("for")) {
            List<String> variables = in.separated(in::name);
            in.expect("in");
            list = expressions.expression();
            if (in.take("if")) {
                list = Call.of("filter", List.of(list, new Lambda(variables, expressions.expression())), List.of());
            }
            list = Call.of("transform", List.of(list, new Lambda(variables, elements.get(0))), List.of());
        }
        in.expect("]");
        return list;
    }

    Expression braces(boolean isMap) {
        in.expect("{");
        List<Item> items = new ArrayList<>();
        while (!in.take("}")) {
            String name = isMap ? null : expressions.alias();
            if (isMap) {
                items.add(Item.of(expressions.expression(), null));
            }
            in.expect(":");
            items.add(Item.of(expressions.expression(), name));
            in.take(",");
        }
        return new Call(List.of(), isMap ? "map" : "struct", items, List.of(), null);
    }

    Star star(@Nullable Expression of) {
        List<List<String>> excluded = List.of();
        if (in.at("exclude") || (in.at("except", "(") && !Keywords.startsQuery(in, 1))) {
            in.next();
            excluded = in.oneOrParenthesized(in::dottedName);
        }
        List<Item> replaced = in.take("replace") ? in.oneOrParenthesized(expressions::aliased) : List.of();
        List<Item> renamed = in.take("rename") ? in.oneOrParenthesized(expressions::aliased) : List.of();
        boolean filtered = !in.peek().isOperator() && Operators.infix(in);
        if (filtered) {
            expressions.operand();
        }
        return new Star(of, excluded, replaced, renamed, filtered);
    }
}
