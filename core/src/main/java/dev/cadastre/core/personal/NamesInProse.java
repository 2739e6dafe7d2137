package dev.cadastre.core.personal;

import java.util.List;
import java.util.stream.IntStream;

/** Finds people's names among capitalised words, by the name lists and by the words that introduce someone. */
final class NamesInProse {
    private static final Phrases NAMING = Phrases.of(
            "my name is,name's,named,named him,named her,call me,calls me,maiden name is,first name is,last name is,surname is,ich heiße,mein name ist,je m'appelle,me llamo,mi chiamo");
    private static final Phrases INTRODUCING = Phrases.of("""
            name,name is,dear,hi,hello,hey,thanks,thank you,regards,sincerely,cheers,signed,attn,cc,i am,i'm,this is,by,with,
            ask,asked,told,tell,call,called,contact,met,customer,patient,son,daughter,wife,husband,mother,father,brother,
            sister,friend,colleague,hallo,bonjour,hola""");
    private static final Phrases ACTING =
            Phrases.of("said,says,wrote,writes,asked,called,replied,told,lives,works,wants,was born,who,s");
    private static final Phrases LOCATING = Phrases.of("in,at,near,the");
    private static final Phrases CALENDAR = Phrases.of("""
            january,february,march,april,may,june,july,august,september,october,november,december,monday,tuesday,wednesday,
            thursday,friday,saturday,sunday,jan,feb,mar,apr,jun,jul,aug,sep,oct,nov,dec""");
    private static final int LONGEST = 6;
    private static final int NEARBY = 12;

    private NamesInProse() {}

    static void find(Text text, List<Span> spans) {
        int token = 0;
        while (token < text.size()) {
            if (text.isCapitalised(token) && !PersonNames.TITLES.startsAt(text, token) && !isInsideCode(text, token)) {
                token = judge(text, token, spans);
            } else if (text.size() > 1 && text.isWord(token) && !isInsideCode(text, token)) {
                token = judgeLowerCase(text, token, spans);
            }
            token++;
        }
    }

    /** Without capitals a name must be in the lists, and be announced or have both its parts. */
    private static int judgeLowerCase(Text text, int first, List<Span> spans) {
        String word = text.word(first);
        if (!Lexicon.isName(word) || Lexicon.isEnglish(word)) {
            return first;
        }
        String next = text.isJoined(first, " ") ? text.word(first + 1) : "";
        boolean full = Lexicon.isGivenName(word) && Lexicon.isFamilyName(next) && !Lexicon.isEnglish(next);
        int last = full ? first + 1 : first;
        // The short words of other languages spell many names.
        if (NAMING.endsBefore(text, first)
                || (full && word.length() > 3 && next.length() > 3 && isEnglishAround(text, first))) {
            spans.add(text.span(ValueClass.PERSON_NAME, first, last, Span.Strength.LIKELY, "a person's name"));
            return last;
        }
        return first;
    }

    private static boolean isInsideCode(Text text, int token) {
        return text.isJoined(token - 1, "_/@") || text.isJoined(token, "_/@");
    }

    /** Returns the last token that it dealt with. */
    private static int judge(Text text, int first, List<Span> spans) {
        boolean titled = PersonNames.TITLES.startsAt(text, first - 1)
                && text.gap(first - 1).length() <= 2;
        boolean announced = titled || NAMING.endsBefore(text, first);
        String word = text.word(first);
        boolean initial = word.length() == 1 && text.at(text.end(first)) == '.';
        boolean prefix = word.length() == 1 && text.isJoined(first, "'’") && text.isCapitalised(first + 1);
        int last = endOfRun(text, first);
        if (!announced
                && !initial
                && !prefix
                && (word.length() == 1 || (Lexicon.isEnglish(word) && !Lexicon.isGivenName(word)))) {
            // An ordinary word may open a sentence before a name. Elsewhere it opens the name of a thing.
            return opensSentence(text, first) || INTRODUCING.startsAt(text, first) ? first : last;
        }
        double score = PersonNames.likelihood(text, first, last);
        boolean cued = INTRODUCING.endsBefore(text, first) || ACTING.startsAt(text, last + 1);
        boolean likely;
        if (announced) {
            likely = titled || score >= 0.3;
        } else if (score < 0.95 && IntStream.rangeClosed(first, last).anyMatch(token -> isBrandLike(text, token))) {
            likely = false;
        } else if (last > first) {
            // A number after a name makes it a street or a model, and two family names with a hyphen are often a firm.
            boolean doubtful =
                    LOCATING.endsBefore(text, first) || (text.isJoined(last, " ") && text.isNumber(last + 1));
            boolean hyphenated = last == first + 1 && text.isJoined(first, "-");
            likely = cued ? score >= 0.35 : !hyphenated && score >= (doubtful ? 0.95 : 0.65);
        } else {
            likely = !CALENDAR.startsAt(text, first)
                    && !LOCATING.endsBefore(text, first)
                    && (cued ? score >= 0.4 : score > 0.8 && Lexicon.isGivenName(word) && text.size() > 3);
        }
        if (likely && !announced && !cued && score < 0.95) {
            // Only English words are listed, so another language's nouns would pass for rare names.
            likely = isEnglishAround(text, first);
        }
        if (likely) {
            spans.add(text.span(ValueClass.PERSON_NAME, first, last, Span.Strength.LIKELY, "a person's name"));
        } else if (score > 0.5) {
            spans.add(text.span(ValueClass.PERSON_NAME, first, last, Span.Strength.POSSIBLE, "a person's name"));
        }
        return last;
    }

    /** Whether most longer words in small letters nearby are English, or too few to tell. */
    private static boolean isEnglishAround(Text text, int token) {
        int english = 0;
        int others = 0;
        for (int near = Math.max(0, token - NEARBY); near < Math.min(text.size(), token + NEARBY); near++) {
            if (text.length(near) >= 4 && text.isWord(near) && !text.isCapitalised(near)) {
                if (Lexicon.isEnglish(text.word(near))) {
                    english++;
                } else if (!Lexicon.isName(text.word(near))) {
                    others++;
                }
            }
        }
        return others < 3 || english > others;
    }

    /** An acronym, or a word with a capital inside that no prefix such as Mc explains. */
    private static boolean isBrandLike(Text text, int token) {
        return IntStream.range(text.start(token) + 1, text.end(token))
                        .anyMatch(at -> Character.isUpperCase(text.at(at)))
                && !PersonNames.SUFFIXES.startsAt(text, token)
                && (text.isCapitals(token) || text.length(token) <= 3 || !Lexicon.isName(text.word(token)));
    }

    private static boolean opensSentence(Text text, int token) {
        return !text.isJoined(token - 1, " -");
    }

    private static int endOfRun(Text text, int first) {
        int last = first;
        for (int token = first; token < first + LONGEST && isFollowed(text, token); token++) {
            if (text.isCapitalised(token + 1)
                    && !(text.word(token + 1).equals("i") && text.at(text.end(token + 1)) != '.')) {
                last = token + 1;
            } else if (!PersonNames.PARTICLES.startsAt(text, token + 1)) {
                break;
            }
        }
        return last;
    }

    private static boolean isFollowed(Text text, int token) {
        return text.isJoined(token, " -'’")
                || (text.length(token) == 1 && text.gap(token).strip().equals("."));
    }
}
