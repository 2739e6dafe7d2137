package dev.cadastre.core.sql;

import dev.cadastre.core.schema.DataType;
import dev.cadastre.core.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the type of a cast, for the names that it gives to fields. */
final class TypeParser {
    private static final DataType SCALAR = new DataType.Primitive(DataType.UNKNOWN);
    private static final Set<String> LATER_WORDS = Keywords.words("precision varying unsigned signed integer");
    static final Set<String> UNITS = Keywords.words("""
            year years quarter quarters month months week weeks day days dayofyear hour hours minute minutes second
            seconds millisecond milliseconds microsecond microseconds nanosecond decade century""");

    private final Cursor in;

    TypeParser(Cursor in) {
        this.in = in;
    }

    DataType type() {
        int depth = in.enter();
        DataType type = base();
        while (in.at("[") || in.at("array")) {
            in.enter();
            boolean spelled = in.take("array");
            if (!spelled || in.at("[")) {
                in.skip();
            }
            type = new DataType.ListOf(type);
        }
        in.leave(depth);
        return type;
    }

    private DataType base() {
        String word = in.peek().key();
        in.dottedName();
        if (in.at("(") || in.at("<")) {
            switch (word) {
                case "struct", "row" -> {
                    return new DataType.Struct(members(true));
                }
                case "array", "map" -> {
                    List<Field> members = members(false);
                    if (members.size() == 2) {
                        return new DataType.MapOf(
                                members.get(0).type(), members.get(1).type());
                    }
                    return members.isEmpty()
                            ? SCALAR
                            : new DataType.ListOf(members.get(0).type());
                }
                default -> {}
            }
        }
        while (in.atAny(LATER_WORDS)) {
            in.next();
        }
        in.skipParentheses();
        if (word.equals("interval")) {
            intervalUnits();
        }
        timeZone();
        return SCALAR;
    }

    void timeZone() {
        if (in.take("with", "time") || in.take("without", "time")) {
            in.expect("zone");
        }
    }

    void intervalUnits() {
        if (in.atAny(UNITS)) {
            do {
                in.next();
                in.skipParentheses();
            } while (in.take("to"));
        }
    }

    private List<Field> members(boolean named) {
        String close = in.next().is("(") ? ")" : ">";
        List<Field> members = new ArrayList<>();
        while (!in.take(close)) {
            Token second = in.peek(1);
            String name = named && (second.isName() || second.is(":")) ? in.name() : "col" + (members.size() + 1);
            in.take(":");
            members.add(new Field(null, name, type(), false, null));
            in.skipUntil(",", close);
            in.take(",");
        }
        return members;
    }
}
