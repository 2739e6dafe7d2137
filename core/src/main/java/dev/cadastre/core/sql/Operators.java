package dev.cadastre.core.sql;

import java.util.Set;

/** Passes operators. Which one it was has no bearing on lineage. */
final class Operators {
    private static final Set<String> INFIX =
            Keywords.words("and or in between like ilike rlike regexp glob escape overlaps div mod xor");

    private Operators() {}

    static boolean atPrefix(Cursor in) {
        return in.at("not")
                || in.at("variadic")
                || (in.peek().isOperator() && !in.at("*") && !in.at("?") && !in.at("#"));
    }

    static boolean infix(Cursor in) {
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

    static boolean suffix(Cursor in) {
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
}
