package dev.cadastre.core.personal;

import java.util.ArrayList;
import java.util.List;

/** Cuts a text into tokens once, and asks only the finders that could find something in it. */
final class BuiltInRecogniser implements Recogniser {
    @Override
    public List<Span> find(String value) {
        Text text = new Text(value);
        List<Span> spans = new ArrayList<>();
        Emails.find(text, spans);
        NetworkAddresses.find(text, spans);
        if (text.digits() >= 4) {
            for (Code code : Code.in(text)) {
                Cards.find(code, spans);
            }
        }
        if (text.digits() >= 7) {
            Phones.find(text, spans);
        }
        return Overlaps.acrossClasses(spans);
    }
}
