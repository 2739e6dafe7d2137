package dev.cadastre.ner;

import dev.cadastre.core.personal.Recogniser;
import dev.cadastre.core.personal.Span;
import dev.cadastre.core.personal.ValueClass;
import dev.cadastre.ner.WordPieces.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Turns a model's scores into spans. A long text is read in windows that overlap. */
final class NameFinder implements Recogniser {
    private static final Pattern PERSON = Pattern.compile("(?i)(?:[BIESLU]-)?(?:PER|PERSON)");
    private static final Pattern TWO_LETTERS = Pattern.compile("\\p{L}{2}");
    /** The pieces that one run decides. */
    private static final int WINDOW = 192;
    /** The pieces that it sees on either side of those. */
    private static final int CONTEXT = 32;

    private static final double POSSIBLE = 0.5;
    private static final double LIKELY = 0.8;

    private final WordPieces tokeniser;
    private final Classifier classifier;
    private final List<Boolean> personLabels;

    NameFinder(WordPieces tokeniser, Classifier classifier, List<String> labels) {
        this.tokeniser = tokeniser;
        this.classifier = classifier;
        this.personLabels = labels.stream().map(NameFinder::isPerson).toList();
    }

    static boolean isPerson(String label) {
        return PERSON.matcher(label).matches();
    }

    @Override
    public List<Span> find(String text) {
        if (!TWO_LETTERS.matcher(text).find()) {
            return List.of();
        }
        List<Word> words = tokeniser.cut(text);
        double[] chances = chances(words.stream()
                .flatMap(word -> word.pieces().stream())
                .mapToLong(id -> id)
                .toArray());
        List<Span> spans = new ArrayList<>();
        int piece = 0;
        int start = -1;
        double best = 0;
        for (Word word : words) {
            // Such models are trained on the first piece of each word.
            double chance = chances[piece];
            piece += word.pieces().size();
            if (chance < POSSIBLE) {
                start = -1;
                continue;
            }
            if (start < 0) {
                start = word.start();
                best = 0;
            } else {
                spans.remove(spans.size() - 1);
            }
            best = Math.max(best, chance);
            spans.add(new Span(
                    ValueClass.PERSON_NAME,
                    start,
                    word.end(),
                    best >= LIKELY ? Span.Strength.LIKELY : Span.Strength.POSSIBLE,
                    "a person's name, by the NER model"));
        }
        return spans;
    }

    private double[] chances(long[] pieces) {
        double[] chances = new double[pieces.length];
        for (int start = 0; start < pieces.length; start += WINDOW) {
            int from = Math.max(0, start - CONTEXT);
            int to = Math.min(pieces.length, start + WINDOW + CONTEXT);
            float[][] logits = classifier.classify(Arrays.copyOfRange(pieces, from, to));
            for (int piece = start; piece < Math.min(pieces.length, start + WINDOW); piece++) {
                chances[piece] = chanceOfPerson(logits[piece - from]);
            }
        }
        return chances;
    }

    private double chanceOfPerson(float[] logits) {
        double person = 0;
        double all = 0;
        for (int label = 0; label < logits.length; label++) {
            double weight = Math.exp(logits[label]);
            all += weight;
            person += personLabels.get(label) ? weight : 0;
        }
        return person / all;
    }
}
