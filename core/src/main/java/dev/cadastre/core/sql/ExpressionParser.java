package dev.cadastre.core.sql;

import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Cast;
import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Literal;
import dev.cadastre.core.sql.Expression.Member;
import dev.cadastre.core.sql.Expression.Name;
import dev.cadastre.core.sql.Expression.Subquery;
import dev.cadastre.core.sql.Expression.Subscript;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads expressions. An operator only mixes its operands, so a chain of any length is one flat node. */
final class ExpressionParser {
    private static final Set<String> STRING_TYPES = Keywords.words("""
            date time timestamp timestamptz timestamp_ntz timestamp_ltz decimal json""");

    private final Cursor in;
    private final QueryParser queries;
    private final TypeParser types;
    private final CallParser calls;
    private final ConstructParser constructs;
    private int brackets;

    ExpressionParser(Cursor in, QueryParser queries) {
        this.in = in;
        this.queries = queries;
        types = new TypeParser(in);
        calls = new CallParser(in, this, types);
        constructs = new ConstructParser(in, this, types);
    }

    ConstructParser constructs() {
        return constructs;
    }

    CallParser calls() {
        return calls;
    }

    Expression expression() {
        Expression first = operand();
        List<Expression> operands = new ArrayList<>();
        operands.add(first);
        while (true) {
            if (Operators.infix(in)) {
                operands.add(operand());
            } else if (Operators.suffix(in)) {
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

    Expression operand() {
        int depth = in.enter();
        boolean prefixed = false;
        while (Operators.atPrefix(in)) {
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

    private @Nullable Expression postfix(Expression base) {
        if (in.take("::") || in.take("?", "::")) {
            return new Cast(base, types.type());
        } else if (in.take(".", "*")) {
            return constructs.star(base);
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
            return constructs.list();
        } else if (in.at("{") || in.at("map", "{")) {
            return constructs.braces(in.take("map"));
        } else if (in.take("*")) {
            return in.at("columns", "(") ? Call.of("unpack", List.of(operand()), List.of()) : constructs.star(null);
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
            return constructs.caseExpression();
        } else if (in.at("exists", "(") && Keywords.startsQuery(in, 1)) {
            in.next();
            return new Subquery(queries.parenthesized(), true);
        } else if (constructs.atInterval()) {
            return constructs.interval();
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
}
