package dev.cadastre.core.personal;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a street with its house number, in the orders that languages put them in, and post office boxes. */
final class StreetAddresses {
    /** 12 High Street. */
    private static final Phrases KIND_LAST = Phrases.of("""
            street,st,str,avenue,ave,av,road,rd,boulevard,blvd,lane,ln,drive,dr,court,ct,place,pl,square,sq,terrace,way,
            parkway,pkwy,highway,hwy,circle,cir,crescent,close,gardens,grove,mews,trail,alley,plaza,parade,row,loop,pike""");
    /** Also ordinary words, so that they need a flat or a postcode after them. */
    private static final Phrases LANDSCAPE = Phrases.of("""
            hill,hills,park,view,ridge,heights,creek,crossing,point,green,walk,run,path,cove,valley,meadows,springs,
            junction,harbor,landing,estates,manor,village,bridge,lake,forest,station,commons,quay,wharf,rise""");
    /** 12 rue Victor Hugo, or Calle Mayor 12. */
    private static final Phrases KIND_FIRST = Phrases.of("""
            rue,avenue,av,avda,boulevard,bd,chemin,allée,impasse,quai,place,calle,avenida,paseo,plaza,carrer,carrera,camino,
            via,viale,piazza,corso,vicolo,strada,rua,travessa,praça,alameda,rodovia,estrada,largo,viela,vereda,ladeira,
            beco,quadra,loteamento,conjunto,condomínio,chácara,sítio,fazenda,servidão,viaduto,vila,trav,rod,
            callejón,pasaje,ronda,glorieta,rambla,contrada,borgo,ul,ulica,aleja,jalan,jl,ул,улица""");
    /** Hauptstraße 12, or Berliner Straße 12. */
    private static final Endings ENDINGS = new Endings(
            "straße strasse str weg gasse platz allee damm ufer straat laan plein gracht kade dreef gatan vagen grand gade vej"
                    + " veien vegen gata katu tie kuja utca utja caddesi sokak vegur braut stræti vollen terrasse steeg singel dijk stigen torget pfad chaussee");

    private static final Set<String> NUMBER_SIGNS = Set.of("nº", "n", "no", "nr", "num");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final Pattern HOUSE = Pattern.compile("\\d{1,5}[a-z]?");
    private static final Pattern ORDINAL = Pattern.compile("\\d{1,3}(?:st|nd|rd|th)");
    private static final Pattern UNIT = Pattern.compile(
            "(?:\\.? (?:[NS][EW]|[NSEW])\\b)?(\\.?[,\\s]{1,3}(?i:(?:apt|apartment|suite|ste|unit|flat|floor)\\.? ?#?|#)\\d{1,5}[A-Za-z]?\\b)?");
    private static final Phrases UNITS = Phrases.of("apt,apartment,suite,ste,flat");
    private static final Phrases BOXES =
            Phrases.of("po box,p o box,post office box,postfach,postbus,boîte postale,apartado,caixa postal");
    private static final Phrases CUES =
            Phrases.of("address,live at,lives at,living at,located at,ship to,deliver to,moved to");
    /** Hungarian puts an abbreviated kind between the name and the number: Király u. 15. */
    private static final Set<String> HUNGARIAN = Set.of("u", "ut", "ter", "krt", "rkp");

    private static final Pattern MILITARY = Pattern.compile("(?i:PSC|Unit|CMR) \\d{1,5},? (?i:Box) \\d{1,5}\\b");
    private static final int LONGEST_NAME = 4;

    private StreetAddresses() {}

    static void find(Text text, List<Span> spans) {
        for (int token = 0; token < text.size(); token++) {
            if (text.hasDigit(token)
                    && text.length(token) <= 6
                    && HOUSE.matcher(text.word(token)).matches()) {
                if (!text.isJoined(token - 1, ".:,") || !text.hasDigit(token - 1)) {
                    numberFirst(text, token, spans);
                }
                numberLast(text, token, spans);
                beforeUnit(text, token, spans);
            }
        }
    }

    private static void numberFirst(Text text, int number, List<Span> spans) {
        if (!isClose(text, number)) {
            return;
        }
        int last = KIND_FIRST.startsAt(text, number + 1) ? endOfName(text, number + 2) : number;
        if (last > number + 1
                && (text.isCapitalised(last) || text.word(number + 1).equals("rue"))) {
            add(text, number, last, spans);
            return;
        }
        // Where nothing is capitalised, as in a form filled in haste, only the plainest kinds count.
        boolean capitals = true;
        int kind = -1;
        for (int token = number + 1; token <= number + LONGEST_NAME + 1 && isNamePart(text, token); token++) {
            capitals &= text.isCapitalised(token) || text.hasDigit(token);
            boolean named = token > number + 1;
            if (named
                    && KIND_LAST.startsAt(text, token)
                    && (capitals || (kind < 0 && isPlainlyAStreet(text, number, token)))) {
                kind = token;
            } else if (named
                    && capitals
                    && kind < 0
                    && (UNITS.startsAt(text, token + 1)
                            || (LANDSCAPE.startsAt(text, token) && (number == 0 || CUES.precedes(text, number, 4))))) {
                kind = token;
            }
            if (!text.isJoined(token, " -'’")
                    && !(text.length(token) <= 2 && text.gap(token).equals(". ") && kind < 0)) {
                break;
            }
        }
        if (kind > 0) {
            add(text, number, kind, spans);
        }
    }

    private static boolean isPlainlyAStreet(Text text, int number, int kind) {
        boolean plain = Set.of("street", "st", "avenue", "ave", "road", "rd", "boulevard", "blvd")
                .contains(text.word(kind));
        return kind <= number + 3
                && !Set.of("the", "a", "of", "on", "by").contains(text.word(kind - 1))
                && (plain || CUES.precedes(text, number, 4));
    }

    private static void numberLast(Text text, int number, List<Span> spans) {
        if (!isClose(text, number - 1) || (text.isJoined(number, ".:") && text.hasDigit(number + 1))) {
            return;
        }
        int name = endOfNameBefore(text, number);
        for (int first = name;
                first >= Math.max(0, name - LONGEST_NAME - 1) && text.isWord(first) && isClose(text, first);
                first--) {
            boolean kindFirst = first < name
                    && (KIND_FIRST.startsAt(text, first) || isShortForRua(text, first, name))
                    && text.isCapitalised(name)
                    && (first == 0 || text.isCapitalised(first) || !Lexicon.isEnglish(text.word(first)));
            if (kindFirst || BOXES.lengthAt(text, first) == number - first) {
                add(text, first, number, spans);
                return;
            }
        }
        String street = text.word(number - 1);
        if ((ENDINGS.contain(street) || HUNGARIAN.contains(street))
                && text.isCapitalised(number - 2)
                && isClose(text, number - 2)) {
            add(text, number - 2, number, spans);
        } else if (street.length() >= 6
                && ENDINGS.end(street)
                && !Lexicon.isEnglish(street)
                && !Lexicon.isGivenName(street)) {
            add(text, number - 1, number, spans);
        }
    }

    /** Passes over the sign in Rua Augusta, nº 12. */
    private static int endOfNameBefore(Text text, int number) {
        return NUMBER_SIGNS.contains(text.word(number - 1)) ? number - 2 : number - 1;
    }

    /** R. Augusta, 12 opens its text and has a comma, unlike most people with that initial. */
    private static boolean isShortForRua(Text text, int first, int name) {
        return first == 0
                && text.value().startsWith("R. ")
                && text.gap(name).equals(", ")
                && !YEAR.matcher(text.word(name + 1)).matches();
    }

    /** A flat's number shows that a name and a number before it are a street, in whatever language. */
    private static void beforeUnit(Text text, int number, List<Span> spans) {
        if (UNITS.startsAt(text, number + 1) && text.isNumber(number + 2) && text.isCapitalised(number - 1)) {
            int first = number - 1;
            while (first > number - LONGEST_NAME && text.isCapitalised(first - 1) && text.isJoined(first - 1, " ")) {
                first--;
            }
            add(text, first, number, spans);
        } else if (text.word(number + 1).equals("box")
                && number > 0
                && text.match(MILITARY, text.start(number - 1)) != null) {
            add(text, number - 1, number + 2, spans);
        }
    }

    private static boolean isClose(Text text, int token) {
        return text.isJoined(token, " -'’")
                || (text.length(token) == 1 && text.isJoined(token, ".") && text.isWord(token))
                || text.gap(token).equals(", ")
                || text.gap(token).equals(". ");
    }

    private static boolean isNamePart(Text text, int token) {
        return text.isWord(token) || ORDINAL.matcher(text.word(token)).matches();
    }

    private static int endOfName(Text text, int first) {
        int last = first - 1;
        for (int token = first;
                token <= first + LONGEST_NAME
                        && text.isWord(token)
                        && (token == first || text.isJoined(token - 1, " -'’"));
                token++) {
            if (text.isCapitalised(token) || (last < first && text.length(token) > 3)) {
                last = token;
            } else if (text.length(token) > 3) {
                break;
            }
        }
        return last;
    }

    private static void add(Text text, int first, int last, List<Span> spans) {
        Matcher unit = text.match(UNIT, text.end(last));
        int end = unit == null ? text.end(last) : unit.end();
        spans.add(
                new Span(ValueClass.STREET_ADDRESS, text.start(first), end, Span.Strength.LIKELY, "a street address"));
    }
}
