package dev.cadastre.core.personal;

import java.util.Arrays;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;
import org.apache.commons.validator.routines.checkdigit.VerhoeffCheckDigit;

/** The check digits of national numbers. Each method expects a number that already has its scheme's form. */
final class Checksums {
    private static final int[] ITALIAN_ODD = {
        1, 0, 5, 7, 9, 13, 15, 17, 19, 21, 2, 4, 18, 20, 11, 3, 6, 8, 12, 14, 16, 10, 22, 25, 24, 23
    };

    private Checksums() {}

    static boolean luhn(String number) {
        return LuhnCheckDigit.LUHN_CHECK_DIGIT.isValid(number);
    }

    static boolean verhoeff(String number) {
        return VerhoeffCheckDigit.VERHOEFF_CHECK_DIGIT.isValid(number);
    }

    /** The sum of the leading digits, each times its weight. */
    static int weighted(String number, int... weights) {
        int sum = 0;
        for (int at = 0; at < weights.length; at++) {
            sum += digit(number, at) * weights[at];
        }
        return sum;
    }

    private static int digit(String number, int at) {
        return number.charAt(at) - '0';
    }

    static boolean spanish(String number) {
        int foreign = "XYZ".indexOf(number.charAt(0));
        String digits = foreign < 0 ? number.substring(0, 8) : foreign + number.substring(1, 8);
        return "TRWAGMYFPDXBNJZSQVHLCKE".charAt(Integer.parseInt(digits) % 23) == number.charAt(8);
    }

    static boolean italian(String number) {
        int sum = 0;
        for (int at = 0; at < 15; at++) {
            int value = number.charAt(at) <= '9' ? digit(number, at) : number.charAt(at) - 'A';
            sum += at % 2 == 0 ? ITALIAN_ODD[value] : value;
        }
        return number.charAt(15) == 'A' + sum % 26;
    }

    static boolean french(String number) {
        // Corsica's two departments have letters.
        String digits = number.replace("2A", "19").replace("2B", "18");
        return hasKeyOf97(digits.substring(0, 13), digits.substring(13));
    }

    static boolean belgian(String number) {
        // People born since 2000 are counted with a leading 2.
        String body = number.substring(0, 9);
        return hasKeyOf97(body, number.substring(9)) || hasKeyOf97("2" + body, number.substring(9));
    }

    private static boolean hasKeyOf97(String body, String key) {
        return 97 - Long.parseLong(body) % 97 == Integer.parseInt(key);
    }

    /** ISO 7064 MOD 11,10, over digits of which exactly one repeats. */
    static boolean german(String number) {
        int product = 10;
        int[] counts = new int[10];
        for (int at = 0; at < 10; at++) {
            int sum = (digit(number, at) + product) % 10;
            product = (sum == 0 ? 10 : sum) * 2 % 11;
            counts[digit(number, at)]++;
        }
        int[] repeats = Arrays.stream(counts).filter(count -> count > 1).toArray();
        return (11 - product) % 10 == digit(number, 10) && repeats.length == 1 && repeats[0] <= 3;
    }

    static boolean brazilian(String number) {
        return weighted(number, 10, 9, 8, 7, 6, 5, 4, 3, 2) * 10 % 11 % 10 == digit(number, 9)
                && weighted(number, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2) * 10 % 11 % 10 == digit(number, 10);
    }

    static boolean norwegian(String number) {
        return weighted(number, 3, 7, 6, 1, 8, 9, 4, 5, 2, 1) % 11 == 0
                && weighted(number, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2, 1) % 11 == 0;
    }

    static boolean finnish(String number) {
        int tail = number.length() - 4;
        int digits = Integer.parseInt(number.substring(0, 6) + number.substring(tail, tail + 3));
        return "0123456789ABCDEFHJKLMNPRSTUVWXY".charAt(digits % 31) == number.charAt(tail + 3);
    }

    static boolean chinese(String number) {
        return "10X98765432".charAt(weighted(number, 7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2) % 11)
                == number.charAt(17);
    }

    static boolean turkish(String number) {
        return Math.floorMod(weighted(number, 7, -1, 7, -1, 7, -1, 7, -1, 7), 10) == digit(number, 9)
                && weighted(number, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1) % 10 == digit(number, 10);
    }

    static boolean korean(String number) {
        return (11 - weighted(number, 2, 3, 4, 5, 6, 7, 8, 9, 2, 3, 4, 5) % 11) % 10 == digit(number, 12);
    }

    static boolean mexican(String number) {
        int sum = 0;
        for (int at = 0; at < 17; at++) {
            sum += "0123456789ABCDEFGHIJKLMNÑOPQRSTUVWXYZ".indexOf(number.charAt(at)) * (18 - at);
        }
        return (sum + digit(number, 17)) % 10 == 0;
    }

    static boolean irish(String number) {
        String letters = "WABCDEFGHIJKLMNOPQRSTUV";
        int second = number.length() > 8 ? 9 * Math.max(0, letters.indexOf(number.charAt(8))) : 0;
        return letters.charAt((weighted(number, 8, 7, 6, 5, 4, 3, 2) + second) % 23) == number.charAt(7);
    }
}
