package dev.cadastre.store.search;

import dev.cadastre.core.search.Hit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/** The documents that answer one question, and how well each does. */
final class Matches {
    /** A word that so few documents have may be misspelled there too. */
    private static final int RARE = 5;

    private static final int MUCH_COMMONER = 50;
    private static final int SHORTEST_PAIR_START = 4;

    private final Edition edition;
    private final Postings postings;
    private final Question question;
    private final Map<String, WordGrades> byWord = new LinkedHashMap<>();
    private final WordGrades[] words;
    private final FixedBitSet exact;
    private final Map<Integer, Integer> exactness = new HashMap<>();
    /** Empty for a question of one word. */
    private final byte[] pairs;

    private final FixedBitSet withColumn;
    private final Score score = new Score();

    Matches(Edition edition, Postings postings, Question question) throws IOException {
        this.edition = edition;
        this.postings = postings;
        this.question = question;
        this.exact = new FixedBitSet(edition.size());
        this.withColumn = new FixedBitSet(edition.size());
        this.pairs = new byte[question.words().size() > 1 ? edition.size() : 0];
        for (String word : question.required()) {
            byWord.put(word, new WordGrades(new Word(word), edition, postings));
        }
        this.words = byWord.values().toArray(WordGrades[]::new);
        markExactNames();
        for (int index = 1; index < question.words().size(); index++) {
            markPair(question.words().get(index - 1), question.words().get(index));
        }
        for (String between : Set.of("_", "")) {
            postings.of(Documents.COLUMN, String.join(between, question.words()), withColumn::set);
        }
        forgiveSlips();
    }

    List<Word> words() {
        return Stream.of(words).map(grades -> grades.word).toList();
    }

    FixedBitSet documents() {
        FixedBitSet documents = edition.present.clone();
        if (!question.text().isEmpty()) {
            FixedBitSet found = words.length == 0 ? new FixedBitSet(edition.size()) : edition.present.clone();
            for (WordGrades word : words) {
                found.and(word.documents());
            }
            found.or(exact);
            documents.and(found);
        }
        return documents;
    }

    /** See {@link Standing#merit}. */
    long merit(int document) {
        int exactly = exactnessOf(document);
        if (exactly != 0 || words.length == 0) {
            return Standing.merit(exactly, 0, 0);
        }
        sumUp(document);
        int tableWords = edition.tableWords[document];
        return Standing.merit(0, score.coarse(tableWords), score.fine(tableWords, withColumn.get(document)));
    }

    Hit.Fit fit(int document) {
        if (exactnessOf(document) != 0) {
            return Hit.Fit.EXACT_NAME;
        }
        sumUp(document);
        return words.length > 0 && score.isInName() ? Hit.Fit.NAME : Hit.Fit.CONTENT;
    }

    private int exactnessOf(int document) {
        return exact.get(document) ? exactness.getOrDefault(document, 0) : 0;
    }

    private void sumUp(int document) {
        score.reset(pairs.length == 0 ? 0 : pairs[document]);
        for (WordGrades word : words) {
            score.add(word.in(document));
        }
    }

    private void markExactNames() throws IOException {
        for (ExactName way : ExactName.values()) {
            markExact(way, question.text());
        }
        String inCatalog = question.withoutCatalog();
        if (!inCatalog.isEmpty() && !exact.intersects(edition.present)) {
            markExact(ExactName.WORDS, inCatalog);
            markExact(ExactName.SPELLING, inCatalog);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    private void markExact(ExactName way, String name) throws IOException {
        postings.of(Documents.EXACT, way.term(name), document -> {
            exactness.put(document, way.ordinal());
            exact.set(document);
        });
    }

    /** Two words that stand together count for more, and count even where one alone is too short to be looked for. */
    private void markPair(String first, String second) throws IOException {
        String joined = first + second;
        BitSet inTable = documentsWith(Documents.JOINED_TABLE, joined);
        BitSet inContent = documentsWith(Documents.JOINED_COLUMN, joined);
        BitSet inNotes = new BitSet();
        postings.of(Zone.TABLE.name(), joined, inTable::set);
        postings.of(Zone.CONTENT.name(), joined, inContent::set);
        postings.of(Zone.NOTES.name(), joined, inNotes::set);
        for (String word : List.of(first, second)) {
            WordGrades grades = byWord.get(word);
            if (grades != null) {
                inTable.stream().forEach(grades.raiser(Grade.TABLE_START));
                inContent.stream().forEach(grades.raiser(Grade.CONTENT_START));
                inNotes.stream().forEach(grades.raiser(Grade.NOTES));
            }
        }
        inTable.or(inContent);
        inTable.stream().forEach(document -> pairs[document]++);
    }

    private BitSet documentsWith(String field, String joined) throws IOException {
        BitSet documents = new BitSet();
        for (String spelling : Word.spellings(joined)) {
            postings.of(field, spelling, documents::set);
        }
        if (joined.length() >= SHORTEST_PAIR_START) {
            postings.ofEachStartingWith(field, joined, any -> true, documents::set);
        }
        return documents;
    }

    /** A word that finds something is taken at its face, or else "card" would bring every cart. */
    private void forgiveSlips() throws IOException {
        List<WordGrades> trusted = new ArrayList<>();
        for (WordGrades word : words) {
            int documents = word.count();
            if (documents <= RARE) {
                word.forgive(documents * MUCH_COMMONER);
            }
            if (documents > 0) {
                trusted.add(word);
            }
        }
        if (!trusted.isEmpty() && documents().scanIsEmpty()) {
            for (WordGrades word : trusted) {
                word.forgive(0);
            }
        }
    }
}
