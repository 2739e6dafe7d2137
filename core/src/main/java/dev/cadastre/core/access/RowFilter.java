package dev.cadastre.core.access;

import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.SqlStatement;
import dev.cadastre.core.sql.Tables;
import dev.cadastre.core.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A condition in SQL, known to stay inside brackets put around it, with places for a user's attributes. */
public record RowFilter(List<Part> parts) {
    /** The attribute that every user has. */
    public static final String NAME = "name";

    private static final int LONGEST = 10_000;
    private static final Pattern PLACE = Pattern.compile("('?)\\$\\{ *user\\.([\\w-]+) *}\\1");
    private static final Pattern QUOTED_PLACE = Pattern.compile("'(\\$\\{user\\.[\\w-]+})'");
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\r\\n]*+|/\\*.*?\\*/|\\$\\{[^}]*+}|(?:'[^']*+')++|(?:\"[^\"]*+\")++|\\w++|\\s++|.", Pattern.DOTALL);
    private static final List<String> OWN_TABLE = List.of("filtered rows");

    /** A piece of the condition. */
    public sealed interface Part {}

    /** Text that goes to the engine as it is. */
    public record Sql(String text) implements Part {}

    /** The place of a user's attribute. */
    public record Attribute(String name) implements Part {}

    /**
     * A word that may name a column of the filtered table.
     *
     * @param name without quotes, in lower case
     * @param certain false for a keyword, and for any word beside a subquery, where it may be another table's
     */
    public record Word(String text, String name, boolean certain) implements Part {}

    /** Throws {@link Scalars.Wrong} for anything but one condition. */
    public static RowFilter parse(String text) {
        if (text.length() > LONGEST) {
            throw new Scalars.Wrong(
                    "is longer than " + Words.number(LONGEST) + " characters", "Look its values up in a table.");
        }
        List<String> tokens = tokensOf(text);
        Set<String> columns = columnsOf(tokens);
        List<Part> parts = new ArrayList<>();
        for (int index = 0; index < tokens.size(); index++) {
            String token = tokens.get(index);
            Matcher place = PLACE.matcher(token);
            if (place.matches()) {
                parts.add(new Attribute(place.group(2)));
            } else if (mayBeColumn(tokens, index)) {
                String name = Names.fold(
                        token.startsWith("\"")
                                ? token.substring(1, token.length() - 1).replace("\"\"", "\"")
                                : token);
                parts.add(new Word(token, name, columns.contains(name)));
            } else {
                parts.add(new Sql(token));
            }
        }
        return new RowFilter(List.copyOf(parts));
    }

    public List<String> attributes() {
        return parts.stream()
                .flatMap(part -> part instanceof Attribute attribute ? Stream.of(attribute.name()) : Stream.empty())
                .distinct()
                .toList();
    }

    /** Whether each place of an attribute lies in a list, where several values can stand. */
    public boolean takesList(String attribute) {
        Deque<Boolean> inList = new ArrayDeque<>(List.of(false));
        String last = "";
        for (Part part : parts) {
            String token = part instanceof Sql sql ? sql.text() : part instanceof Word word ? word.text() : "?";
            if (part.equals(new Attribute(attribute)) && !inList.getFirst()) {
                return false;
            }
            if (token.equals("(") || token.equals("[")) {
                inList.push(last.equalsIgnoreCase("in") || last.equalsIgnoreCase("array"));
            } else if (token.matches("[)\\]]") && inList.size() > 1) {
                inList.pop();
            }
            last = token.isBlank() ? last : token;
        }
        return true;
    }

    /** Its text with a user's attributes, whatever the table. One that is missing stays as its place. */
    public String forUser(Map<String, List<String>> values) {
        StringBuilder text = new StringBuilder();
        for (Part part : parts) {
            if (part instanceof Attribute attribute) {
                List<String> own = values.getOrDefault(attribute.name(), List.of());
                text.append(own.isEmpty() ? placeOf(attribute.name()) : literals(own));
            } else {
                text.append(part instanceof Word word ? word.text() : ((Sql) part).text());
            }
        }
        return text.toString();
    }

    /** Whether two conditions differ at most in spaces, in quotes around names, and in case outside texts. */
    public static boolean sameWords(String one, String other) {
        return wordsOf(one).equals(wordsOf(other));
    }

    private static List<String> wordsOf(String condition) {
        return TOKEN.matcher(condition)
                .results()
                .map(MatchResult::group)
                .filter(token -> !token.isBlank())
                .map(token -> token.startsWith("'") ? token : Names.fold(token.replace("\"", "")))
                .toList();
    }

    /** A subquery or a function may ask who the user is, too. */
    boolean isSameForEveryone() {
        return attributes().isEmpty()
                && parts.stream()
                        .noneMatch(part -> part instanceof Word word
                                ? word.name().matches("select|current_user")
                                : part instanceof Sql sql && sql.text().matches("(?i)select|current_groups"));
    }

    /** As a file writes it. Given as the attribute's value, it makes one decision serve every user who has one. */
    public static String placeOf(String attribute) {
        return "${user." + attribute + "}";
    }

    /** A condition whose values were {@linkplain #placeOf places}, as a file would have it. */
    public static String withBarePlaces(String condition) {
        return condition.contains("${") ? QUOTED_PLACE.matcher(condition).replaceAll("$1") : condition;
    }

    /** Texts in standard SQL, where only the quote is special, with commas between. */
    public static String literals(List<String> values) {
        return values.stream()
                .map(value -> "'" + value.replace("'", "''") + "'")
                .collect(Collectors.joining(", "));
    }

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static List<String> tokensOf(String text) {
        // A comment would swallow the bracket that follows the condition.
        String bare = TOKEN.matcher(text)
                .replaceAll(
                        token -> token.group().startsWith("--") || token.group().startsWith("/*")
                                ? " "
                                : Matcher.quoteReplacement(token.group()))
                .strip();
        if (bare.isEmpty()) {
            throw new Scalars.Wrong("is not a condition, but a comment", "Write one, or remove the key.");
        }
        List<String> tokens =
                TOKEN.matcher(bare).results().map(MatchResult::group).toList();
        int depth = 0;
        for (String token : tokens) {
            depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
            if (depth < 0 || token.equals("'") || token.equals("\"")) {
                throw unpaired();
            }
            if (token.contains("${") && !PLACE.matcher(token).matches()) {
                throw new Scalars.Wrong(
                        "holds a ${...} that is not a user's attribute on its own",
                        "Write it as ${user.region}. To make it part of a text, use '%' || ${user.region}.");
            }
            if (token.length() == 1 && !token.isBlank() && Words.isHidden(token.charAt(0))) {
                throw new Scalars.Wrong(
                        "holds a no-break space, or another character that cannot be seen",
                        "Type a plain space instead.");
            }
            if (token.matches("[;`$\\P{ASCII}]")) {
                throw new Scalars.Wrong(
                        "holds " + token + " outside quotes",
                        "Write one condition, with texts in straight single quotes and odd names in double ones.");
            }
        }
        if (depth != 0) {
            throw unpaired();
        }
        return tokens;
    }

    private static Scalars.Wrong unpaired() {
        return new Scalars.Wrong(
                "has a bracket or quote without its partner", "Close it. Write a quote inside a text as two.");
    }

    private static Set<String> columnsOf(List<String> tokens) {
        String condition = tokens.stream()
                .map(token -> PLACE.matcher(token).matches() ? " 'x' " : token)
                .collect(Collectors.joining());
        SqlStatement query = SqlStatement.parse(
                "SELECT 1 FROM " + identifier(OWN_TABLE.get(0)) + " WHERE (" + condition + ")", Dialect.TRINO);
        SqlStatement.Problem problem = query.problem();
        if (problem != null) {
            throw new Scalars.Wrong(
                    "is not a condition in SQL",
                    problem.message() + " Write what would follow WHERE, without that word.");
        }
        if (!query.tables().equals(List.of(OWN_TABLE))) {
            return Set.of();
        }
        return query.lineage(name -> new Tables.Table(new DatasetName("sql", name), null))
                .columns()
                .inputs()
                .flatMap(input -> Stream.ofNullable(input.column()))
                .map(column -> Names.fold(column.parts().get(0)))
                .collect(Collectors.toSet());
    }

    private static boolean mayBeColumn(List<String> tokens, int index) {
        return tokens.get(index).matches("(?s)\".*|[A-Za-z_]\\w*")
                && !neighbour(tokens, index, -1).equals(".")
                && !neighbour(tokens, index, 1).equals("(");
    }

    private static String neighbour(List<String> tokens, int index, int step) {
        for (int at = index + step; at >= 0 && at < tokens.size(); at += step) {
            if (!tokens.get(at).isBlank()) {
                return tokens.get(at);
            }
        }
        return "";
    }
}
