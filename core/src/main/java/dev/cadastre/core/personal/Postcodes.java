package dev.cadastre.core.personal;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds postcodes by their form, or by the label, state or street before them. Run it after {@link StreetAddresses}. */
final class Postcodes {
    private static final String END = "(?![\\p{L}\\d]|[.:/-]\\d)";
    /** The United Kingdom and Canada. */
    private static final Pattern DISTINCT = Pattern.compile(
            "(?:[A-PR-UWYZ][A-HK-Y]?\\d[A-Z\\d]? \\d[ABD-HJLNP-UW-Z]{2}|[ABCEGHJ-NPRSTVXY]\\d[A-Z] ?\\d[A-Z]\\d)"
                    + END);
    /** ZIP+4, Brazil, Japan, Portugal, Poland and the Netherlands, which part numbers resemble. */
    private static final Pattern GROUPED = Pattern.compile(
            "(?:\\d{5}-\\d{3,4}|\\d{3}-\\d{4}|\\d{4}-\\d{3}|\\d\\d-\\d{3}|[1-9]\\d{3} ?[A-Z]{2})" + END);

    private static final Pattern PLAIN = Pattern.compile("(?:\\d{4,6}|\\d{3} \\d\\d)" + END);
    private static final Phrases CUES = Phrases.of(
            "zip,zipcode,postcode,post code,postal code,plz,postleitzahl,code postal,código postal,cep,pincode");
    private static final Phrases STATES = Phrases.of("""
            al,ak,az,ar,ca,co,ct,de,dc,fl,ga,hi,id,il,in,ia,ks,ky,la,me,md,ma,mi,mn,ms,mo,mt,ne,nv,nh,nj,nm,ny,nc,nd,oh,ok,
            or,pa,ri,sc,sd,tn,tx,ut,vt,va,wa,wv,wi,wy,nsw,vic,qld""");
    private static final int REACH_OF_A_STREET = 50;

    private Postcodes() {}

    static void find(Text text, List<Span> spans) {
        NavigableSet<Integer> streetEnds = new TreeSet<>();
        spans.stream()
                .filter(span -> span.valueClass().equals(ValueClass.STREET_ADDRESS))
                .forEach(span -> streetEnds.add(span.end()));
        for (int token = 0; token < text.size(); token++) {
            if (!text.hasDigit(token) || text.length(token) > 6 || text.isJoined(token - 1, "-./:")) {
                continue;
            }
            int start = text.start(token);
            Matcher distinct = text.isNumber(token) ? null : text.match(DISTINCT, start);
            Matcher grouped = distinct != null ? distinct : text.match(GROUPED, start);
            Matcher any = grouped != null ? grouped : text.match(PLAIN, start);
            if (any == null) {
                continue;
            }
            Integer street = streetEnds.floor(start);
            if (distinct != null
                    || CUES.precedes(text, token, 4)
                    || followsState(text, token)
                    || (street != null && continues(text, street, token))) {
                spans.add(new Span(ValueClass.POSTCODE, start, any.end(), Span.Strength.LIKELY, "a postcode"));
            } else if (grouped != null && any.group().equals(text.value().strip())) {
                spans.add(new Span(ValueClass.POSTCODE, start, any.end(), Span.Strength.POSSIBLE, "a postcode"));
            }
        }
    }

    private static boolean followsState(Text text, int token) {
        return text.length(token) >= 4
                && text.isCapitals(token - 1)
                && STATES.startsAt(text, token - 1)
                && text.isCapitalised(token - 2)
                && text.gap(token - 2).equals(", ");
    }

    /** Whether only the names of places stand between a street and the token. */
    private static boolean continues(Text text, int streetEnd, int token) {
        return text.start(token) - streetEnd <= REACH_OF_A_STREET
                && IntStream.range(text.tokenBefore(streetEnd) + 1, token).allMatch(text::isCapitalised);
    }
}
