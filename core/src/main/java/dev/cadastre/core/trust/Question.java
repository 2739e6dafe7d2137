package dev.cadastre.core.trust;

import java.util.List;

/** What is asked of every dataset, in the order of the report. */
public enum Question {
    GOLD("Is it gold?"),
    OWNER("Is the owner a living team?"),
    FRESH("Is it fresh?"),
    QUALITY("Did quality pass?"),
    PERSONAL_DATA("Is it free of personal data?"),
    PRODUCER("Is the producer the declared one?"),
    MEANING("Are grain and time zone written down?");

    private final String text;

    Question(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }

    Answer yes(String evidence) {
        return answer(Answer.Reply.YES, List.of(evidence));
    }

    Answer no(String evidence) {
        return answer(Answer.Reply.NO, List.of(evidence));
    }

    Answer unknown(String evidence) {
        return answer(Answer.Reply.UNKNOWN, List.of(evidence));
    }

    Answer answer(Answer.Reply reply, List<String> evidence) {
        return new Answer(this, reply, List.copyOf(evidence));
    }
}
