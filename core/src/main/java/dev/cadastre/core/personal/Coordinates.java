package dev.cadastre.core.personal;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds pairs of coordinates that are precise enough to point at a house. */
final class Coordinates {
    private static final Pattern DECIMAL = Pattern.compile(
            "(\\d{1,3}\\.\\d{4,17})(°? ?[NS])?(?:[,;] ?| |[\"']?[,;&]? ?[\"']?(?i:lon|lng|long|longitude)[\"']? ?[:=] ?[\"']?)"
                    + "[-+]?(\\d{1,3}\\.\\d{4,17})(?:°? ?[EW]\\b)?(?!\\d|[,;]? ?-?\\d{1,3}\\.\\d)");
    private static final String ANGLE = "\\d{1,3}° ?\\d\\d?['′] ?\\d\\d?(?:\\.\\d{1,6})?(?:[\"″]|'') ?";
    private static final Pattern SEXAGESIMAL = Pattern.compile(ANGLE + "[NS],? ?" + ANGLE + "[EW]");
    private static final Phrases CUES =
            Phrases.of("lat,latitude,gps,geo,point,coordinates,coords,location,position,maps");

    private Coordinates() {}

    static void find(Text text, List<Span> spans) {
        for (int token = 0; token < text.size(); token++) {
            if (!text.isNumber(token) || text.length(token) > 3) {
                continue;
            }
            Matcher angles = text.at(text.end(token)) == '°' ? text.match(SEXAGESIMAL, text.start(token)) : null;
            if (angles != null) {
                spans.add(new Span(
                        ValueClass.PRECISE_LOCATION,
                        angles.start(),
                        angles.end(),
                        Span.Strength.CERTAIN,
                        "a pair of coordinates"));
            }
            // The tail of a longer list of numbers is no pair.
            Matcher pair = text.isJoined(token, ".") && !text.isNumber(token - 1)
                    ? text.match(DECIMAL, text.start(token))
                    : null;
            if (pair != null) {
                decimal(text, token, pair, spans);
            }
        }
    }

    private static void decimal(Text text, int token, Matcher pair, List<Span> spans) {
        double one = Double.parseDouble(pair.group(1));
        double other = Double.parseDouble(pair.group(3));
        // Some formats put the longitude first. Two numbers below 1 are more often shares than a spot in the Atlantic.
        if (Math.min(one, other) <= 90 && Math.max(one, other) <= 180 && Math.max(one, other) > 1) {
            boolean named = pair.group(2) != null || CUES.precedes(text, token, 4);
            int start = text.at(pair.start() - 1) == '-' ? pair.start() - 1 : pair.start();
            spans.add(new Span(
                    ValueClass.PRECISE_LOCATION,
                    start,
                    pair.end(),
                    named ? Span.Strength.LIKELY : Span.Strength.POSSIBLE,
                    "a pair of coordinates"));
        }
    }
}
