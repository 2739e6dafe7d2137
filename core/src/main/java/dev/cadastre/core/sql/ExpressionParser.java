package dev.cadastre.core.sql;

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
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads expressions. An operator only mixes its operands, so a chain of any length is one flat node. */
final class ExpressionParser {
    private static final Set<String> INFIX =
            Keywords.words("and or in between like ilike rlike regexp glob escape overlaps div mod xor");
    private static final Set<String> STRING_TYPES = Keywords.words("""
            date time timestamp timestamptz timestamp_ntz timestamp_ltz decimal json""");

    private final Cursor in;
    private final QueryParser queries;
    private final TypeParser types;
    private final CallParser calls;
    private int brackets;

    ExpressionParser(Cursor in, QueryParser queries) {
        this.in = in;
        this.queries = queries;
        types = new TypeParser(in);
        calls = new CallParser(in, this, types);
    }

    CallParser calls() {
        return calls;
    }

    Expression expression() {
        Expression first = operand();
        List<Expression> operands = new ArrayList<>();
        operands.add(first);
        while (true) {
            if (infix()) {
                operands.add(operand());
            } else if (suffix()) {
                operands.add(Expression.CONSTANT);
            } else {
                return operands.size() == 1 ? first : Call.operation(operands);
            }
        }
    }

    /** An expression with its text and no alias. */
    Item item() {
        Token first = in.peek();
        Expression expression = expression();
        return new Item(expression, List.of(), in.textFrom(first));
    }

    /** An expression with its alias, if it has one. */
    Item aliased() {
        boolean named = in.peek().isName() || in.peek().isString();
        if (in.speaks(Dialect.DUCKDB) && named && in.peek(1).is(":")) {
            String alias = alias();
            in.next();
            Item item = item();
            return new Item(item.expression(), List.of(alias), item.text());
        }
        Item item = item();
        if (in.take("as") || Keywords.atBareAlias(in)) {
            return new Item(item.expression(), in.at("(") ? in.columnNames() : List.of(alias()), item.text());
        }
        return item;
    }

    String alias() {
        Token token = in.peek();
        return (token.isString() || token.isNumber() || token.is("?"))
                        && !token.text().isEmpty()
                ? in.next().text()
                : in.name();
    }

    /** The keys of an ORDER BY, without their directions. */
    List<Expression> sortKeys() {
        return in.separated(() -> {
            Expression key = expression();
            if (in.at("using") && in.peek(1).isOperator()) {
                in.next();
                in.skipAll("<", ">", "=");
            }
            in.takeAny("asc", "desc");
            if (in.take("nulls")) {
                in.next();
            }
            return key;
        });
    }

    private boolean infix() {
        if (in.peek().isOperator()) {
            Token last = in.next();
            while (in.peek().isOperator() && !in.at("?") && in.peek().start() == last.end()) {
                last = in.next();
            }
            return true;
        }
        if (in.at("not") && (INFIX.contains(in.peek(1).key()) || in.peek(1).is("similar"))) {
            in.next();
        }
        if (in.atAny(INFIX) && !in.peek(1).is(",") && !in.peek(1).is("from")) {
            in.next();
            in.take("symmetric");
            return true;
        }
        if (in.at("is", "distinct") || (in.at("is", "not") && in.peek(2).is("distinct"))) {
            in.skipAll("is", "not", "distinct");
            in.expect("from");
            return true;
        }
        if (in.at("operator", "(")) {
            in.next();
            in.skip();
            return true;
        }
        return in.take("similar", "to") || (in.take("at", "time") && in.take("zone"));
    }

    private boolean suffix() {
        if (in.take("is")) {
            in.take("not");
            in.takeAny("nfc", "nfd", "nfkc", "nfkd");
            if (in.next().is("json")) {
                in.takeAny("value", "scalar", "array", "object");
            }
            return true;
        }
        if (in.take("collate")) {
            in.dottedName();
            return true;
        }
        return in.takeAny("isnull", "notnull") || in.take("not", "null") || in.take("at", "local");
    }

    Expression operand() {
        int depth = in.enter();
        boolean prefixed = false;
        while (atPrefix()) {
            in.next();
            prefixed = true;
        }
        Expression operand = primary();
        for (Expression longer = postfix(operand); longer != null; longer = postfix(operand)) {
            in.enter();
            operand = longer;
        }
        in.leave(depth);
        return prefixed ? Call.operation(List.of(operand)) : operand;
    }

    private boolean atPrefix() {
        return in.at("not")
                || in.at("variadic")
                || (in.peek().isOperator() && !in.at("*") && !in.at("?") && !in.at("#"));
    }

    private @Nullable Expression postfix(Expression base) {
        if (in.take("::") || in.take("?", "::")) {
            return new Cast(base, types.type());
        } else if (in.take(".", "*")) {
            return star(base);
        } else if (in.take(".")) {
            return in.peek(1).is("(") ? calls.call(List.of(), in.name(), base) : new Member(base, alias());
        } else if (in.take("[")) {
            return subscript(base);
        } else if (in.speaks(Dialect.SPARK) && brackets == 0 && in.at(":") && !(base instanceof Literal)) {
            // A path into JSON text.
            in.next();
            in.skip();
            return Call.operation(List.of(base));
        }
        return null;
    }

    private Expression subscript(Expression base) {
        if (in.take("*", "]")) {
            return base;
        }
        brackets++;
        List<Expression> bounds = new ArrayList<>();
        boolean slice = false;
        while (!in.take("]")) {
            if (in.takeAny(":", "::") || in.take("-", ":")) {
                slice = true;
            } else {
                bounds.add(expression());
            }
        }
        brackets--;
        return slice || bounds.size() != 1
                ? Call.of("slice", List.of(base), bounds)
                : new Subscript(base, bounds.get(0));
    }

    private Expression primary() {
        Token token = in.peek();
        if (token.isString() || token.isNumber()) {
            in.next();
            while (token.isString() && (in.peek().isString() || in.at("uescape"))) {
                in.next();
            }
            return new Literal(token.text(), token.isString());
        } else if (in.at("(")) {
            return parenthesized();
        } else if (in.at("[") || in.at("array", "[")) {
            in.take("array");
            return list();
        } else if (in.at("{") || in.at("map", "{")) {
            return braces(in.take("map"));
        } else if (in.take("*")) {
            return in.at("columns", "(") ? Call.of("unpack", List.of(operand()), List.of()) : star(null);
        } else if (in.take("#")) {
            in.next();
            return new Name(List.of("#"));
        } else if (in.takeAny("$", ":")) {
            in.next();
            return Expression.CONSTANT;
        } else if (in.takeAny("?", "null", "true", "false")) {
            return Expression.CONSTANT;
        } else if (!token.isName() || Keywords.isReserved(token)) {
            throw in.expected("an expression");
        }
        return startingWithWord();
    }

    private Expression startingWithWord() {
        Token next = in.peek(1);
        if (in.take("case")) {
            return caseExpression();
        } else if (in.at("exists", "(") && Keywords.startsQuery(in, 1)) {
            in.next();
            return new Subquery(queries.parenthesized(), true);
        } else if (in.at("interval") && atIntervalAmount(1)) {
            return interval();
        } else if ((in.at("timestamp") || in.at("time")) && (next.is("with") || next.is("without"))) {
            in.next();
            types.timeZone();
            return primary();
        } else if (next.isString()
                && in.peek().kind() == Token.Kind.WORD
                && (!in.speaks(Dialect.SPARK)
                        || in.atAny(STRING_TYPES)
                        || in.peek().key().startsWith("_"))) {
            in.next();
            return primary();
        }
        List<String> parts = in.dottedName();
        int last = parts.size() - 1;
        return in.at("(") ? calls.call(parts.subList(0, last), parts.get(last), null) : new Name(parts);
    }

    private boolean atIntervalAmount(int ahead) {
        Token amount = in.peek(ahead);
        return amount.isString()
                || amount.isNumber()
                || amount.is("(")
                || amount.is("?")
                || TypeParser.UNITS.contains(
                        in.peek(ahead + (amount.is("-") ? 2 : 1)).key());
    }

    private Expression interval() {
        in.next();
        List<Expression> amounts = new ArrayList<>();
        do {
            amounts.add(operand());
            types.intervalUnits();
        } while (!in.peek().isName()
                && TypeParser.UNITS.contains(in.peek(1).key())
                && !in.at(",")
                && !in.peek().closes()
                && (!in.peek().isOperator() || in.at("?")));
        return Call.operation(amounts);
    }

    private Expression parenthesized() {
        if (Keywords.startsQuery(in, 0)) {
            return new Subquery(queries.parenthesized(), false);
        }
        // Doubled parentheses say nothing, so they cost no depth.
        int doubled = 0;
        while (in.peek(1).is("(") && in.after(1) + 1 == in.after(0)) {
            in.next();
            doubled++;
        }
        List<Item> items = in.parenthesized(this::aliased);
        for (int count = 0; count < doubled; count++) {
            in.expect(")");
        }
        return items.size() == 1 ? items.get(0).expression() : new Call(List.of(), "row", items, List.of(), null);
    }

    Expression subquery() {
        return new Subquery(queries.query(), false);
    }

    private Expression caseExpression() {
        List<Expression> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        if (!in.at("when")) {
            conditions.add(expression());
        }
        while (in.take("when")) {
            conditions.add(expression());
            in.expect("then");
            results.add(expression());
        }
        if (in.take("else")) {
            results.add(expression());
        }
        in.expect("end");
        return Call.of("case", results, conditions);
    }

    private Expression list() {
        in.expect("[");
        List<Expression> elements = in.at("]") ? List.of() : in.separated(this::expression);
        Expression list = Call.of("array", elements, List.of());
        if (in.take("for")) {
            List<String> variables = in.separated(in::name);
            in.expect("in");
            list = expression();
            if (in.take("if")) {
                list = Call.of("filter", List.of(list, new Lambda(variables, expression())), List.of());
            }
            list = Call.of("transform", List.of(list, new Lambda(variables, elements.get(0))), List.of());
        }
        in.expect("]");
        return list;
    }

    private Expression braces(boolean isMap) {
        in.expect("{");
        List<Item> items = new ArrayList<>();
        while (!in.take("}")) {
            String name = isMap ? null : alias();
            if (isMap) {
                items.add(Item.of(expression(), null));
            }
            in.expect(":");
            items.add(Item.of(expression(), name));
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
        List<Item> replaced = in.take("replace") ? in.oneOrParenthesized(this::aliased) : List.of();
        List<Item> renamed = in.take("rename") ? in.oneOrParenthesized(this::aliased) : List.of();
        boolean filtered = !in.peek().isOperator() && infix();
        if (filtered) {
            operand();
        }
        return new Star(of, excluded, replaced, renamed, filtered);
    }
}
