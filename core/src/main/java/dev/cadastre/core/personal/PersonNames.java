package dev.cadastre.core.personal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Tells a person's name, given, family or full, from that of a product, a company or a place. */
public final class PersonNames {
    static final Phrases TITLES = Phrases.of(
            "mr,mrs,ms,miss,mx,dr,prof,professor,sir,dame,rev,herr,frau,mme,mlle,monsieur,madame,sr,sra,srta,señor,señora,dott,dhr,mevr");
    static final Phrases PARTICLES =
            Phrases.of("van,von,der,den,de,del,della,di,da,dos,das,du,la,le,bin,binti,ibn,al,el,ter,ten,af");
    static final Phrases SUFFIXES = Phrases.of("jr,sr,ii,iii,iv,phd,md,dds,dvm,esq");
    static final Phrases NOT_PEOPLE = Phrases.of("""
            inc,llc,llp,ltd,plc,gmbh,ag,bv,nv,srl,sarl,spa,pty,corp,corporation,co,company,group,holdings,partners,
            sons,associates,bank,university,college,school,institute,hospital,foundation,hotel,airport,street,avenue,
            road,boulevard,city,county,river,island,islands,station,store,market,systems,services,technologies""");
    private static final Phrases PLACE_PREFIXES = Phrases.of(
            "san,santa,sao,saint,st,fort,port,lake,mount,new,north,south,east,west,los,las,rue,via,viale,piazza,calle,avenida,rua,praça");
    private static final int LONGEST = 80;

    private PersonNames() {}

    /** From 0 to 1, where more than 0.5 means more likely a person than not. It is a score, not a probability. */
    public static double likelihood(String wholeValue) {
        if (wholeValue.length() > LONGEST
                || wholeValue.chars().anyMatch(each -> "@/\\_&:;=+#%{[<!?|".indexOf(each) >= 0)) {
            return 0;
        }
        Text text = new Text(wholeValue);
        return text.size() == 0 || text.size() > 7 || text.digits() > 0 ? 0 : likelihood(text, 0, text.size() - 1);
    }

    /** Whether a value has English words that are nobody's name, as those of firms and products have. */
    public static boolean isOrdinaryWords(String wholeValue) {
        if (wholeValue.length() > LONGEST) {
            return false;
        }
        Text text = new Text(wholeValue);
        return text.digits() == 0
                && IntStream.range(0, text.size())
                        .anyMatch(token -> text.length(token) > 3 && Lexicon.isOnlyEnglish(text.word(token)));
    }

    static double likelihood(Text text, int first, int last) {
        if (last > first && NOT_PEOPLE.occursIn(text, first, last)) {
            return 0.02;
        }
        String whole = text.words(first, last);
        if (Lexicon.isPlace(whole)) {
            return Lexicon.isName(whole) ? 0.4 : 0.05;
        }
        if (last > first && PLACE_PREFIXES.startsAt(text, first) && text.isJoined(first, " ")) {
            return 0.1;
        }
        List<String> parts = new ArrayList<>();
        boolean initials = false;
        boolean titled = last > first && TITLES.startsAt(text, first);
        for (int token = titled ? first + 1 : first; token <= last; token++) {
            String word = text.word(token);
            if (word.length() == 1 && !Character.isIdeographic(word.charAt(0)) && word.charAt(0) < 0x1100) {
                initials |= text.isCapitals(token);
            } else if (!(token < last && PARTICLES.startsAt(text, token))
                    && !(token > first && SUFFIXES.startsAt(text, token))) {
                parts.add(word);
            }
        }
        if (parts.isEmpty()) {
            return 0;
        }
        double score = parts.size() == 1 ? ofOne(parts.get(0)) : ofSeveral(parts);
        if (titled) {
            return score > 0.2 ? 0.95 : 0.4;
        }
        if (parts.size() == 1 && text.isCapitals(first) && whole.length() <= 3) {
            // Codes of countries, currencies and airports spell many short names.
            return Math.min(score, 0.3);
        }
        return initials && score >= 0.3 ? Math.min(0.98, score + 0.2) : score;
    }

    private static double ofOne(String word) {
        if (Lexicon.isName(word)) {
            return Lexicon.isEnglish(word) ? 0.5 : 0.85;
        }
        if (Lexicon.isEnglish(word)) {
            return 0.02;
        }
        return Lexicon.endsLikeFamilyName(word) ? 0.7 : word.charAt(0) >= 0x3040 ? ofUnspaced(word) : 0.3;
    }

    /** Chinese, Japanese and Korean names put the family first, with no space after it. */
    private static double ofUnspaced(String word) {
        double score = 0.1;
        for (int cut = 1; cut < word.length() && word.length() <= 6; cut++) {
            if (Lexicon.isFamilyName(word.substring(0, cut))) {
                score = Math.max(
                        score, Lexicon.isGivenName(word.substring(cut)) ? 0.9 : word.length() <= 3 ? 0.6 : 0.3);
            }
        }
        return score;
    }

    private static double ofSeveral(List<String> parts) {
        String first = parts.get(0);
        String last = parts.get(parts.size() - 1);
        long ordinary = parts.stream().filter(Lexicon::isOnlyEnglish).count();
        if (ordinary > 0) {
            boolean rareFamilyName = parts.size() == 2 && Lexicon.isGivenName(first) && !Lexicon.isEnglish(first);
            return rareFamilyName ? 0.5 : ordinary * 3 <= parts.size() ? 0.2 : 0.05;
        }
        double best = parts.stream().mapToDouble(PersonNames::ofOne).max().orElse(0);
        if ((Lexicon.isGivenName(first) && Lexicon.isFamilyName(last))
                || (Lexicon.isFamilyName(first) && Lexicon.isGivenName(last))) {
            return best > 0.5 ? 0.97 : 0.8;
        }
        if (parts.stream().allMatch(part -> ofOne(part) > 0.5)) {
            return 0.9;
        }
        if (Lexicon.isGivenName(first)) {
            return best > 0.5 ? 0.8 : 0.65;
        }
        return best > 0.5 ? 0.65 : 0.35;
    }
}
