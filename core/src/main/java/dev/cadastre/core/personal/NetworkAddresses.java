package dev.cadastre.core.personal;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.InetAddressValidator;

/** Finds IP and MAC addresses. */
final class NetworkAddresses {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|[01]?\\d?\\d)";
    private static final Pattern VERSION_4 =
            Pattern.compile("(?<!\\w\\.)" + OCTET + "(?:\\." + OCTET + "){3}(?!\\w|\\.\\d)");
    private static final Pattern VERSION_6 = Pattern.compile(
            "(?:\\p{XDigit}{0,4}:){2,7}(?:\\d{1,3}(?:\\.\\d{1,3}){3}|\\p{XDigit}{1,4}|(?<=::))(?!\\w|:\\w)");
    private static final Pattern MAC =
            Pattern.compile("(?<!\\b\\p{XDigit}{2}[:-])(?:\\p{XDigit}{2}([:-])\\p{XDigit}{2}(?:\\1\\p{XDigit}{2}){4}"
                    + "|\\p{XDigit}{4}(?:\\.\\p{XDigit}{4}){2})(?!\\w|[:.-]\\w)");
    private static final Phrases VERSIONS =
            Phrases.of("version,ver,v,release,build,firmware,section,chrome,safari,firefox,edg,opr");
    private static final Phrases ADDRESSES = Phrases.of("ip,ipv4,address,host,client,from");

    private NetworkAddresses() {}

    static void find(Text text, List<Span> spans) {
        for (int token = 0; token < text.size(); token++) {
            char next = text.at(text.end(token));
            if (text.length(token) > 4 || Character.digit(text.at(text.start(token)), 16) < 0) {
                continue;
            }
            if (text.isNumber(token) && next == '.' && text.isJoined(token + 2, ".")) {
                version4(text, token, spans);
            }
            if (next == ':'
                    && !(text.isJoined(token - 1, ":") && Character.digit(text.at(text.start(token - 1)), 16) >= 0)) {
                version6(text, token, spans);
            }
            Matcher mac = text.isJoined(token, ":-.") && text.isJoined(token + 1, ":-.")
                    ? text.match(MAC, text.start(token))
                    : null;
            if (mac != null) {
                boolean telling = next == ':' || mac.group().chars().anyMatch(Character::isLetter);
                spans.add(new Span(
                        ValueClass.DEVICE_ID,
                        mac.start(),
                        mac.end(),
                        telling ? Span.Strength.CERTAIN : Span.Strength.POSSIBLE,
                        "a MAC address"));
            }
        }
    }

    private static void version4(Text text, int token, List<Span> spans) {
        Matcher address = text.match(VERSION_4, text.start(token));
        if (address == null || VERSIONS.endsBefore(text, token)) {
            return;
        }
        boolean nobodys = Set.of("0", "127", "255").contains(text.word(token));
        boolean likeVersion = address.group().length() <= 9 && !ADDRESSES.precedes(text, token, 3);
        spans.add(new Span(
                ValueClass.IP_ADDRESS,
                address.start(),
                address.end(),
                nobodys || likeVersion ? Span.Strength.POSSIBLE : Span.Strength.LIKELY,
                "an IPv4 address"));
    }

    private static void version6(Text text, int token, List<Span> spans) {
        int start = text.start(token);
        Matcher address = text.match(VERSION_6, text.value().startsWith("::", start - 2) ? start - 2 : start);
        if (address != null
                && address.group().chars().anyMatch(Character::isDigit)
                && InetAddressValidator.getInstance().isValidInet6Address(address.group())) {
            boolean telling = text.length(token) == 4 && address.group().length() > 8;
            spans.add(new Span(
                    ValueClass.IP_ADDRESS,
                    address.start(),
                    address.end(),
                    telling ? Span.Strength.CERTAIN : Span.Strength.POSSIBLE,
                    "an IPv6 address"));
        }
    }
}
