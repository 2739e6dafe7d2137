package dev.cadastre.core.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Cuts any text into tokens, in one pass. Dialects differ in their quotes, escapes and comments. */
final class Lexer {
    private static final List<String> PAIRS = List.of("::", ":=", "->", "=>", "@?");
    private static final Set<String> STRING_PREFIXES = Set.of("e", "r", "x", "b", "n");
    private static final Pattern SPARK_NUMBER =
            Pattern.compile("(?i)0x[0-9a-f]++|[0-9._]++(e[+-]?[0-9]++)?(bd|[lsydf])?");

    private final String text;
    private final Dialect dialect;
    private int position;

    private Lexer(String text, Dialect dialect) {
        this.text = text;
        this.dialect = dialect;
    }

    /** Every token, comments too. */
    static List<Token> read(String text, Dialect dialect) {
        Lexer lexer = new Lexer(text, dialect);
        List<Token> tokens = new ArrayList<>();
        while (lexer.position < text.length()) {
            char first = text.charAt(lexer.position);
            if (isBlank(first)) {
                lexer.position++;
            } else {
                tokens.add(lexer.next(first));
            }
        }
        return tokens;
    }

    static List<Token> withoutComments(String text, Dialect dialect) {
        List<Token> tokens = read(text, dialect);
        tokens.removeIf(token -> token.kind() == Token.Kind.COMMENT);
        return tokens;
    }

    private static boolean isBlank(char character) {
        return character <= ' ' || Character.isSpaceChar(character) || Character.getType(character) == Character.FORMAT;
    }

    private Token next(char first) {
        int start = position;
        if (text.startsWith("--", start)) {
            while (position < text.length() && at(position) != '\n' && at(position) != '\r') {
                position++;
            }
            return token(Token.Kind.COMMENT, "", start);
        } else if (text.startsWith("/*", start)) {
            return blockComment();
        } else if (first == '\'' || (first == '"' && dialect == Dialect.SPARK)) {
            return quoted(Token.Kind.STRING, start, dialect == Dialect.SPARK);
        } else if (first == '"' || first == '`') {
            return quoted(Token.Kind.QUOTED_NAME, start, false);
        } else if (first == '$') {
            return dollar();
        } else if (isDigit(first) || (first == '.' && isDigit(at(start + 1)) && !followsName(start))) {
            return number();
        } else if (isWordPart(first)) {
            return word();
        }
        position++;
        for (String pair : PAIRS) {
            if (text.startsWith(pair, start)) {
                position++;
            }
        }
        String symbol = text.substring(start, position);
        return new Token(Token.Kind.SYMBOL, symbol, symbol, start, position);
    }

    private boolean followsName(int index) {
        return index > 0 && (isWordPart(at(index - 1)) || at(index - 1) == '`');
    }

    private Token blockComment() {
        int start = position;
        int depth = 0;
        while (position < text.length()) {
            if (text.startsWith("/*", position) && (depth == 0 || dialect != Dialect.TRINO)) {
                depth++;
                position += 2;
            } else if (text.startsWith("*/", position)) {
                position += 2;
                if (--depth == 0) {
                    return token(Token.Kind.COMMENT, "", start);
                }
            } else {
                position++;
            }
        }
        return unclosed(start);
    }

    private Token quoted(Token.Kind kind, int start, boolean backslashEscapes) {
        char quote = at(position++);
        StringBuilder content = new StringBuilder();
        while (position < text.length()) {
            char character = at(position++);
            if ((character == '\\' && backslashEscapes) || (character == quote && at(position) == quote)) {
                content.append(at(position++));
            } else if (character == quote) {
                return token(kind, content.toString(), start);
            } else {
                content.append(character);
            }
        }
        return unclosed(start);
    }

    /** A string between dollar tags, a variable such as <code>${schema}</code>, or the sign of a parameter. */
    private Token dollar() {
        int start = position++;
        boolean variable = at(position) == '{';
        int end = variable ? position + 1 : position;
        while (isWordPart(at(end)) || (variable && (at(end) == ':' || at(end) == '.'))) {
            end++;
        }
        if (variable && at(end) == '}') {
            position = end + 1;
            return wordFrom(start);
        }
        if (variable || at(end) != '$' || isDigit(at(position))) {
            return new Token(Token.Kind.SYMBOL, "$", "$", start, position);
        }
        String tag = text.substring(start, end + 1);
        int close = text.indexOf(tag, end + 1);
        if (close < 0) {
            return unclosed(start);
        }
        position = close + tag.length();
        return token(Token.Kind.STRING, text.substring(end + 1, close), start);
    }

    private Token number() {
        int start = position;
        while (isDigit(at(position)) || at(position) == '.' || at(position) == '_') {
            position++;
        }
        if ((at(position) == 'e' || at(position) == 'E') && (at(position + 1) == '-' || at(position + 1) == '+')) {
            position += isDigit(at(position + 2)) ? 2 : 0;
        }
        int digitsEnd = position;
        while (isWordPart(at(position))) {
            position++;
        }
        String number = text.substring(start, position);
        // Spark lets a name start with digits.
        boolean isName = dialect == Dialect.SPARK
                && position > digitsEnd
                && number.indexOf('.') < 0
                && !SPARK_NUMBER.matcher(number).matches();
        return isName ? wordFrom(start) : token(Token.Kind.NUMBER, number, start);
    }

    private Token word() {
        int start = position;
        Token word = wordFrom(start);
        if (word.is("u") && at(position) == '&' && (at(position + 1) == '\'' || at(position + 1) == '"')) {
            position++;
            return quoted(at(position) == '"' ? Token.Kind.QUOTED_NAME : Token.Kind.STRING, start, false);
        }
        boolean quoteFollows = at(position) == '\'' || (at(position) == '"' && dialect == Dialect.SPARK);
        if (quoteFollows && STRING_PREFIXES.contains(word.key())) {
            return quoted(Token.Kind.STRING, start, word.is("e") || (dialect == Dialect.SPARK && !word.is("r")));
        }
        return word;
    }

    private Token wordFrom(int start) {
        while (isWordPart(at(position)) || at(position) == '$') {
            position++;
        }
        String word = text.substring(start, position);
        return new Token(Token.Kind.WORD, word, word.toLowerCase(Locale.ROOT), start, position);
    }

    private Token unclosed(int start) {
        position = text.length();
        return token(Token.Kind.UNCLOSED, "", start);
    }

    private Token token(Token.Kind kind, String content, int start) {
        return new Token(kind, content, "", start, position);
    }

    private char at(int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isWordPart(char character) {
        return character == '_' || Character.isLetterOrDigit(character) || (character > 127 && !isBlank(character));
    }
}
