package dev.cadastre.core.personal;

import java.util.ArrayList;
import java.util.List;

/** Cuts a text into tokens once, and asks only the finders that could find something in it. */
final class BuiltInRecogniser implements Recogniser {
    @Override
    public List<Span> find(String value) {
        Text text = new Text(value);
        List<Span> spans = new ArrayList<>();
        // Among spans of equal strength and length the first stays, so the more specific finders come first.
        if (text.size() >= 2) {
            NetworkAddresses.find(text, spans);
        }
        if (text.digits() >= 5) {
            for (Code code : Code.in(text)) {
                Cards.find(code, spans);
                IssuedNumbers.find(code, spans);
            }
            Ibans.find(text, spans);
            Coordinates.find(text, spans);
        }
        if (text.digits() >= 7) {
            Phones.find(text, spans);
        }
        if (text.digits() > 0 && text.size() >= 2) {
            PersonalFacts.find(text, spans);
            StreetAddresses.find(text, spans);
        }
        if (text.digits() >= 2) {
            Postcodes.find(text, spans);
        }
        if (text.hasLetters()) {
            Credentials.find(text, spans);
            HealthTerms.find(text, spans);
            NamesInProse.find(text, spans);
        }
        Emails.find(text, spans);
        return Overlaps.acrossClasses(spans);
    }
}
