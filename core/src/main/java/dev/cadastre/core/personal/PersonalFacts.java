package dev.cadastre.core.personal;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds birth dates, ages and pay, which only the words around them tell from other dates and numbers. */
final class PersonalFacts {
    private record Fact(ValueClass valueClass, String form, Phrases cues, int within, Pattern pattern) {}

    private static final String MONTH =
            "(?iu:jan|ene|gen|feb|fév|mar|mär|apr|avr|abr|ma[iyg]|ju[nil]|giu|lug|aug|aoû|ago|se[pt]|o[ckut]t|nov|de[cz]|déc|dic)\\p{L}{0,7}\\.?";
    private static final String DAY = "\\d\\d?(?:st|nd|rd|th|er|\\.)?";
    private static final Pattern AGE =
            Pattern.compile("(?:1[01]\\d|[1-9]?\\d)(?![\\d%]|[.,:/]\\d| ?(?:day|week|month|hour|min|sec|degree))");
    private static final List<Fact> FACTS = List.of(
            new Fact(
                    ValueClass.BIRTH_DATE,
                    "a date that is called a birth date",
                    Phrases.of(
                            "born,dob,d o b,birth,birthday,birthdate,geboren,geb,geburtsdatum,naissance,né le,née le,nacimiento,nacido,nacida,nascimento,nascita,nato il,nata il,geboortedatum"),
                    5,
                    Pattern.compile("(?:\\d{4}[./-]\\d\\d?[./-]\\d\\d?|\\d\\d?[./-]\\d\\d?[./-](?:\\d{4}|\\d\\d)|" + DAY
                            + "[ -](?:of |de )?" + MONTH + "(?:,?[ -](?:de )?\\d{4})?|" + MONTH + " " + DAY
                            + "(?:,? \\d{4})?)(?!\\d)")),
            new Fact(ValueClass.DEMOGRAPHIC, "an age", Phrases.of("age,aged,edad,idade"), 2, AGE),
            new Fact(
                    ValueClass.DEMOGRAPHIC,
                    "an age",
                    Phrases.of("just turned,i turned,he turned,she turned,when i was,when he was,when she was"),
                    1,
                    AGE),
            new Fact(
                    ValueClass.INCOME,
                    "an amount that is called someone's pay",
                    Phrases.of(
                            "salary,wage,wages,earns,annual income,my income,household income,gehalt,salaire,salario,sueldo,stipendio"),
                    4,
                    Pattern.compile("\\d{1,3}(?:[,. ]\\d{3}){1,2}|\\d{2,3}[kK]\\b|(?!(?:19|20)\\d\\d\\b)\\d{4,7}")));
    private static final Phrases YEARS_OLD =
            Phrases.of("years old,year old,yrs old,yr old,years of age,y o,yo,jahre alt");

    private PersonalFacts() {}

    static void find(Text text, List<Span> spans) {
        for (int token = 0; token < text.size(); token++) {
            for (Fact fact : FACTS) {
                int length = fact.cues().lengthAt(text, token);
                if (length > 0) {
                    findAfter(text, token + length, fact, spans);
                }
            }
            if (text.isNumber(token)
                    && text.isJoined(token, " -")
                    && YEARS_OLD.startsAt(text, token + 1)
                    && text.match(AGE, text.start(token)) != null) {
                spans.add(text.span(ValueClass.DEMOGRAPHIC, token, token, Span.Strength.LIKELY, "an age"));
            }
        }
    }

    private static void findAfter(Text text, int first, Fact fact, List<Span> spans) {
        for (int token = first; token < first + fact.within() && text.has(token); token++) {
            Matcher value = text.match(fact.pattern(), text.start(token));
            if (value != null) {
                spans.add(new Span(fact.valueClass(), value.start(), value.end(), Span.Strength.LIKELY, fact.form()));
            }
            if (value != null || text.hasDigit(token)) {
                return;
            }
        }
    }
}
