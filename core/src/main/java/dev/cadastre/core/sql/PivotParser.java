package dev.cadastre.core.sql;

import dev.cadastre.core.sql.Expression.Call;
import dev.cadastre.core.sql.Expression.Item;
import dev.cadastre.core.sql.Expression.Literal;
import dev.cadastre.core.sql.Expression.Subquery;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads PIVOT and UNPIVOT, both as clauses and as DuckDB's statements. */
final class PivotParser {
    private static final int MOST_HEADINGS = 10_000;

    private final Cursor in;
    private final ExpressionParser expressions;

    PivotParser(Cursor in, ExpressionParser expressions) {
        this.in = in;
        this.expressions = expressions;
    }

    boolean atClause() {
        return in.at("pivot", "(") || in.at("unpivot");
    }

    From clause(From from) {
        return in.next().is("pivot") ? pivotClause(from) : unpivotClause(from);
    }

    private From pivotClause(From from) {
        in.expect("(");
        List<Item> aggregates = in.separated(expressions::aliased);
        in.expect("for");
        List<Expression> keys = new ArrayList<>();
        List<@Nullable String> headings = List.of();
        do {
            headings = key(keys, headings);
        } while (in.take(",") || (!in.at(")") && !in.at("group", "by")));
        From pivot = new From.Pivot(from, aggregates, keys, headings, groups());
        in.expect(")");
        return pivot;
    }

    From pivotStatement(From from) {
        List<Expression> keys = new ArrayList<>();
        List<@Nullable String> headings = List.of();
        if (in.take("on")) {
            do {
                headings = key(keys, headings);
            } while (in.take(","));
        }
        List<Item> aggregates =
                in.take("using") ? in.separated(expressions::aliased) : List.of(Item.of(Expression.CONSTANT, null));
        return new From.Pivot(from, aggregates, keys, headings, groups());
    }

    private List<Item> groups() {
        return in.take("group", "by") ? in.separated(expressions::item) : List.of();
    }

    /** Reads one key and its values, and gives the headings with those of the keys before it. */
    private List<@Nullable String> key(List<Expression> keys, List<@Nullable String> earlier) {
        boolean first = keys.isEmpty();
        keys.add(
                in.peek(in.after(0)).is("in") || in.peek(3).is("in")
                        ? expressions.operand()
                        : expressions.expression());
        List<@Nullable String> headings = new ArrayList<>();
        if (!in.take("in")) {
            return headings;
        } else if (!in.at("(") || Keywords.startsQuery(in, 0)) {
            Expression values = expressions.operand();
            keys.add(values instanceof Subquery ? values : Expression.CONSTANT);
            return headings;
        }
        for (Item value : in.parenthesized(expressions::aliased)) {
            String name = value.name();
            if (name == null && value.expression() instanceof Literal literal) {
                name = literal.isString() ? literal.asName() : literal.text();
            }
            headings.add(name);
        }
        return first ? headings : product(earlier, headings);
    }

    private static List<@Nullable String> product(List<@Nullable String> outer, List<@Nullable String> inner) {
        List<@Nullable String> product = new ArrayList<>();
        if ((long) outer.size() * inner.size() <= MOST_HEADINGS) {
            for (String left : outer) {
                for (String right : inner) {
                    product.add(left == null || right == null ? null : left + "_" + right);
                }
            }
        }
        return product;
    }

    private From unpivotClause(From from) {
        in.skipAll("include", "exclude", "nulls");
        in.expect("(");
        List<String> valueColumns = in.oneOrParenthesized(in::name);
        in.expect("for");
        String nameColumn = in.name();
        in.expect("in");
        List<List<Item>> groups = in.parenthesized(this::unpivoted);
        in.expect(")");
        return new From.Unpivot(from, valueColumns, nameColumn, groups);
    }

    From unpivotStatement(From from) {
        in.expect("on");
        List<List<Item>> groups = in.separated(this::unpivoted);
        if (!in.take("into", "name")) {
            return new From.Unpivot(from, List.of("value"), "name", groups);
        }
        String nameColumn = expressions.alias();
        in.takeAny("value", "values");
        return new From.Unpivot(from, in.separated(expressions::alias), nameColumn, groups);
    }

    private List<Item> unpivoted() {
        Expression group = expressions.aliased().expression();
        return group instanceof Call call && call.function().equals("row")
                ? call.arguments()
                : List.of(Item.of(group, null));
    }
}
