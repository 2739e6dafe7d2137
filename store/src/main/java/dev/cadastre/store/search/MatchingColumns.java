package dev.cadastre.store.search;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.search.Card;
import dev.cadastre.core.search.ColumnPattern;
import dev.cadastre.core.search.Hit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the columns that explain a hit. It serves one question, on one thread. */
final class MatchingColumns {
    private final List<Word> words;
    private final @Nullable ColumnPattern pattern;
    /** For each word met, a bit for each of the question's that it answers to. */
    private final Map<String, Integer> answers = new HashMap<>();

    private record Scored(Card.Column column, int inName, int anywhere, int nameWords) {
        static final Comparator<Scored> BEST_FIRST = Comparator.comparingInt(Scored::inName)
                .thenComparingInt(Scored::anywhere)
                .reversed()
                .thenComparingInt(scored -> scored.inName == 0 ? 0 : scored.nameWords);
    }

    MatchingColumns(List<Word> words, @Nullable ColumnPattern pattern) {
        this.words = words;
        this.pattern = pattern;
    }

    /** Those that hold a word, or with no words those that were asked for by name. */
    List<Hit.Match> of(Card card) {
        Stream<Card.Column> columns = words.isEmpty()
                ? card.columns().stream().filter(column -> pattern != null && pattern.fits(column.name()))
                : card.columns().stream()
                        .map(this::scored)
                        .filter(scored -> scored.anywhere() > 0)
                        .sorted(Scored.BEST_FIRST)
                        .map(Scored::column);
        return columns.map(column -> new Hit.Match(column.name(), column.type()))
                .toList();
    }

    private Scored scored(Card.Column column) {
        String path = String.join(".", column.name().parts());
        List<String> name =
                Tokens.isAscii(path) && !mayHoldAWord(Tokens.withoutSigns(path)) ? List.of() : Tokens.of(path);
        int inName = answered(name);
        for (String joined : Tokens.joined(name)) {
            for (int index = 0; index < words.size(); index++) {
                inName |= words.get(index).isSpelled(joined) ? 1 << index : 0;
            }
        }
        int anywhere = inName | answeredInProse(requireNonNullElse(column.description(), ""));
        for (String keyword : column.keywords()) {
            anywhere |= answered(Tokens.of(keyword));
        }
        return new Scored(column, Integer.bitCount(inName), Integer.bitCount(anywhere), name.size());
    }

    private int answeredInProse(String prose) {
        return Tokens.isAscii(prose) && !mayHoldAWord(prose.toLowerCase(Locale.ROOT))
                ? 0
                : answered(Tokens.ofProse(prose));
    }

    /** Most names and descriptions hold none of the words, and need not be split to show it. */
    private boolean mayHoldAWord(String folded) {
        for (Word word : words) {
            if (word.mayBeIn(folded)) {
                return true;
            }
        }
        return false;
    }

    private int answered(List<String> terms) {
        int answered = 0;
        for (String term : terms) {
            answered |= answers.computeIfAbsent(term, this::answered);
        }
        return answered;
    }

    private int answered(String term) {
        int answered = 0;
        for (int index = 0; index < words.size(); index++) {
            answered |= words.get(index).likeness(term, false) == Word.Likeness.NONE ? 0 : 1 << index;
        }
        return answered;
    }
}
