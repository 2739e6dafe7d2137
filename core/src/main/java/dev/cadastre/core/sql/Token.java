package dev.cadastre.core.sql;

/**
 * A piece of SQL text.
 *
 * @param text a name or string without its quotes, or else the characters as they stand
 * @param key what the parser compares: a word in lower case, a symbol, and empty for the other kinds
 */
record Token(Kind kind, String text, String key, int start, int end) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        SYMBOL,
        COMMENT,
        /** A quote or comment that never ends, with the rest of the text. */
        UNCLOSED,
        END
    }

    boolean is(String wordOrSymbol) {
        return key.equals(wordOrSymbol);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }

    boolean isString() {
        return kind == Kind.STRING;
    }

    boolean isNumber() {
        return kind == Kind.NUMBER;
    }

    boolean opens() {
        return is("(") || is("[") || is("{");
    }

    boolean closes() {
        return is(")") || is("]") || is("}");
    }

    boolean isOperator() {
        return kind == Kind.SYMBOL && "+-*/<>=~!@#%^&|?".indexOf(key.charAt(0)) >= 0;
    }
}
