package dev.cadastre.app.demo;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/** Made-up values with true check digits. They share no list and no code with the detector. */
final class PlantedValues {
    private static final List<String> GIVEN = words(
            "Olivia Noah Priya Mateo Aisha Kenji Ingrid Tomasz Chloe Dmitri Fatima Liam Wanjiru Hamish Mei Rafael Yusuf Greta Anil Siobhan");
    private static final List<String> FAMILY = words(
            "Bennett Okafor Sharma Alvarez Lindqvist Tanaka Kowalski Dubois Petrov Haddad Murphy Kamau Chen Ferreira Yilmaz Schneider Rossi Nguyen Walsh Cohen");

    private PlantedValues() {}

    static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    static String name(Dice dice) {
        return dice.pick(GIVEN) + " " + dice.pick(FAMILY);
    }

    static String email(Dice dice) {
        return name(dice).toLowerCase(Locale.ROOT).replace(" ", dice.pick(".", "_", "")) + dice.between(1, 99) + "@"
                + dice.pick("post.example.org", "mail.example.com", "example.net");
    }

    static String phone(Dice dice) {
        return dice.percent(50)
                ? "+1 " + dice.pick("212", "415", "617", "312") + " 555 01" + dice.digits(2)
                : "+44 20 7946 0" + dice.digits(3);
    }

    static String street(Dice dice) {
        return dice.between(1, 950) + " " + dice.pick("Maple", "Harbour", "Station", "Orchard", "Kingfisher", "Mill")
                + " " + dice.pick("Street", "Road", "Avenue", "Lane", "Drive");
    }

    static String ip(Dice dice) {
        return dice.pick("81.2", "24.48", "177.71", "103.86") + "." + dice.between(0, 255) + "." + dice.between(1, 254);
    }

    static String mac(Dice dice) {
        return hex(dice, 12).replaceAll("(..)(?!$)", "$1:");
    }

    static String position(Dice dice) {
        return dice.between(36, 59) + "." + dice.digits(6) + ", " + dice.between(-8, 24) + "." + dice.digits(6);
    }

    static String card(Dice dice) {
        return luhn(dice, dice.pick("4", "51", "53", "55"), 16);
    }

    static String luhn(Dice dice, String start, int length) {
        String body = start + dice.digits(length - 1 - start.length());
        int sum = 0;
        for (int index = 0; index < body.length(); index++) {
            int digit = (body.charAt(body.length() - 1 - index) - '0') * (index % 2 == 0 ? 2 : 1);
            sum += digit / 10 + digit % 10;
        }
        return body + (10 - sum % 10) % 10;
    }

    static String iban(Dice dice) {
        String country = dice.pick("DE", "AT");
        String account = dice.between(1, 8) + dice.digits(country.equals("DE") ? 17 : 15);
        String letters = "" + Character.digit(country.charAt(0), 36) + Character.digit(country.charAt(1), 36);
        int check = 98
                - new BigInteger(account + letters + "00")
                        .mod(BigInteger.valueOf(97))
                        .intValue();
        return country + (check < 10 ? "0" : "") + check + account;
    }

    static String socialSecurity(Dice dice) {
        return dice.between(100, 665) + "-" + dice.between(10, 99) + "-" + dice.between(1000, 9999);
    }

    static String spanishId(Dice dice) {
        int number = dice.between(10_000_000, 79_999_999);
        return "" + number + "TRWAGMYFPDXBNJZSQVHLCKE".charAt(number % 23);
    }

    static String brazilianId(Dice dice) {
        StringBuilder digits = new StringBuilder(dice.digits(9));
        while (digits.length() < 11) {
            int sum = 0;
            for (int index = 0; index < digits.length(); index++) {
                sum += (digits.charAt(index) - '0') * (digits.length() + 1 - index);
            }
            digits.append(sum * 10 % 11 % 10);
        }
        return digits.toString().replaceFirst("(...)(...)(...)", "$1.$2.$3-");
    }

    static String passwordHash(Dice dice) {
        return "$2b$12$" + from(dice, "./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 53);
    }

    static String illness(Dice dice) {
        return dice.pick(
                "type 2 diabetes",
                "asthma",
                "hypertension",
                "epilepsy",
                "breast cancer",
                "depression",
                "Crohn's disease",
                "migraine");
    }

    static String remark(Dice dice) {
        return dice.pick(
                        "Left at the depot",
                        "Checked twice",
                        "Waiting for stock",
                        "Repacked after damage",
                        "No action needed",
                        "Sent by the usual route")
                + dice.pick("", ".", " this week.", ", batch " + dice.digits(3) + ".");
    }

    static String hex(Dice dice, int length) {
        return from(dice, "0123456789abcdef", length);
    }

    static String from(Dice dice, String alphabet, int length) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(alphabet.charAt(dice.between(0, alphabet.length() - 1)));
        }
        return text.toString();
    }
}
