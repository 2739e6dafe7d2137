package dev.cadastre.core.personal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecognisersTest {
    private static final Recogniser BUILT_IN = Recognisers.builtIn();

    /** Each text holds exactly one find, between « and ». */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            email            | CERTAIN  | Write to <«o'hara+x@mail.example.co.uk»>.
            email            | CERTAIN  | «jörg@müller.de»
            email            | CERTAIN  | Ask «ada.b [at] example.org» first.
            email            | CERTAIN  | «ada(AT)mail (dot) example (dot) org»
            email            | CERTAIN  | https://example.com/confirm?u=«ada%40example.org»&x=1
            phone            | CERTAIN  | «+44 (0)20 7946 0958»
            phone            | CERTAIN  | «+4930901820»
            phone            | LIKELY   | «(415) 555-0132 x12»
            phone            | LIKELY   | «06 12 34 56 78»
            phone            | LIKELY   | Tel.«555 0132»
            card             | POSSIBLE | «2221000000000009»
            card             | POSSIBLE | «2720990000000007»
            card             | POSSIBLE | «4111111111111111110»
            card             | LIKELY   | «4111 1111 1111 1111 110»
            card             | LIKELY   | paid with «4111 1111 1111 1111» 12/29
            card             | LIKELY   | «3782 822463 10005»
            card             | CERTAIN  | card no. «5555-5555-5555-4444»
            bank_account     | CERTAIN  | pay «GB82 WEST 1234 5698 7654 32» now
            bank_account     | CERTAIN  | «de89370400440532013000»
            bank_account     | LIKELY   | sort code «20-00-00»
            government_id    | LIKELY   | «536-90-4399»
            government_id    | LIKELY   | «AB 12 34 56 C»
            government_id    | LIKELY   | «12345678Z»
            government_id    | LIKELY   | «390.533.447-05»
            government_id    | LIKELY   | passport no. «X1234567»
            ip_address       | LIKELY   | «203.0.113.57»:8080
            ip_address       | CERTAIN  | [«2001:db8::8a2e:370:7334»]:443
            ip_address       | POSSIBLE | «1.2.0.4»
            device_id        | CERTAIN  | «00:1A:2b:3c:4D:5e»
            device_id        | CERTAIN  | IMEI «490154203237518»
            credential       | CERTAIN  | key «AKIAIOSFODNN7EXAMPLE»
            credential       | CERTAIN  | postgres://app:«hunter2»@db.example.com/x
            credential       | CERTAIN  | «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl»
            credential       | CERTAIN  | «-----BEGIN RSA PRIVATE KEY-----»
            credential       | CERTAIN  | «$argon2id$v=19$m=65536,t=3,p=4$c2FsdHNhbHQ$aGFzaGhhc2g»
            credential       | LIKELY   | my password is «tr0ub4dor».
            street_address   | LIKELY   | «221B Baker Street, Flat 2»
            street_address   | LIKELY   | «12 rue de la Paix»
            street_address   | LIKELY   | «Hauptstraße 5»
            street_address   | LIKELY   | «Calle de Alcalá, 42»
            street_address   | LIKELY   | «Rua Augusta, nº 1508»
            street_address   | LIKELY   | «R. Augusta, 508»
            street_address   | LIKELY   | «Beco do Pinto, 7»
            street_address   | LIKELY   | «P.O. Box 1142»
            postcode         | LIKELY   | «SW1A 1AA»
            postcode         | LIKELY   | zip «94110»
            postcode         | POSSIBLE | «01310-100»
            precise_location | POSSIBLE | «-33.86882, 151.20929»
            precise_location | LIKELY   | lat=«52.52001&lon=13.40495»
            precise_location | CERTAIN  | «48°51'29"N 2°17'40"E»
            birth_date       | LIKELY   | born on «3rd of March 1984»
            birth_date       | LIKELY   | DOB: «1984-03-03»
            demographic      | LIKELY   | a «42»-year-old
            income           | LIKELY   | on a salary of $«85,000»
            health           | LIKELY   | has «bronchitis»
            health           | LIKELY   | dx «E11.9»
            health           | LIKELY   | leidet an «Bluthochdruck»
            health           | POSSIBLE | «depression»
            person_name      | LIKELY   | Spoke with «Priya Raman» about the refund.
            person_name      | LIKELY   | Dear Dr. «Qwelane», thanks.
            person_name      | LIKELY   | Yesterday «Ludwig van Beethoven» wrote.
            person_name      | LIKELY   | my name is «ingrid»
            """)
    void finds(String valueClass, Span.Strength strength, String marked) {
        String text = marked.replace("«", "").replace("»", "");
        assertThat(BUILT_IN.find(text))
                .as(marked)
                .map(span -> List.of(span.valueClass().name(), span.strength(), span.start(), span.end()))
                .containsExactly(List.of(valueClass, strength, marked.indexOf('«'), marked.indexOf('»') - 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "2024-03-01 12:30:45",
                "2024-03-01T12:30:45.123456+01:00",
                "01.03.2024",
                "1,234,567.89",
                "0.4111111111111111",
                "4111 1111 1111 1112",
                "GB82 WEST 1234 5698 7654 33",
                "000-12-3456",
                "logo@2x.png",
                "git@example.com:team/repo.git",
                "meet (at) noon.today2",
                "culpa porro debitis",
                "wir bringen heute Rosa Blumen und fahren dann weiter",
                "Chrome/120.0.0.0",
                "version 10.2.14.1",
                "1.3.6.1.4.1.311",
                "std::face",
                "550e8400-e29b-41d4-a716-446655440000",
                "ORD-2024-000123",
                "Password: required",
                "my password is wrong",
                "postgres://app:${PASSWORD}@db/x",
                "We shipped 3 boxes on the road.",
                "Order 415-555-0132 is late.",
                "Mark the box. Will it fit in May?",
                "Stainless Steel Water Bottle",
                "Flights to San Francisco and New York",
                "0.12345, 0.54321",
                "The age of the cache is 30 days",
                "Sent via Email 2 times"
            })
    void leavesAlone(String text) {
        assertThat(BUILT_IN.find(text)).as(text).allMatch(span -> span.strength() == Span.Strength.POSSIBLE);
    }

    @Test
    void epochMillisecondsAreNoCard() {
        List<String> passing = LongStream.range(0, 5_000)
                .map(step -> 946_684_800_000L + step * 400_000_007L)
                .mapToObj(Long::toString)
                .filter(Checksums::luhn)
                .toList();
        assertThat(passing).hasSizeGreaterThan(300);
        assertThat(passing.stream().flatMap(time -> BUILT_IN.find(time).stream()))
                .noneMatch(
                        span -> span.valueClass().equals(ValueClass.CARD) || span.strength() != Span.Strength.POSSIBLE);
    }

    @Test
    void anyTextGivesOrderedSpansInsideIt() {
        List<String> parts = List.of(
                " ",
                " ",
                "-",
                ".",
                ":",
                "::",
                "@",
                "(",
                ")",
                "+",
                "/",
                ", ",
                "\n",
                "1",
                "12",
                "415",
                "4111",
                "0",
                "A",
                "Anna",
                "van",
                "rue",
                "Street",
                "Apt",
                "Box",
                "born",
                "tel",
                "Dr",
                "password",
                "=",
                "://",
                "😀",
                "\ud83d",
                "İ",
                "ß",
                "\u0301",
                "٣",
                "李",
                "GB82",
                "°");
        Random random = new Random(5);
        for (int round = 0; round < 20_000; round++) {
            String text = random.ints(random.nextInt(14), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(joining());
            assertThat(BUILT_IN.find(text))
                    .as(text)
                    .isSortedAccordingTo(Comparator.comparingInt(Span::start))
                    .allMatch(span -> span.start() >= 0 && span.start() < span.end() && span.end() <= text.length());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "1 ", "a@", "a.", "f:", "Anna ", "eyJ-", "(1)"})
    void longRepeatsOverflowNoStack(String unit) {
        assertThat(BUILT_IN.find(unit.repeat(10_000) + "\nwrite to ada@example.com"))
                .anyMatch(span -> span.valueClass().equals(ValueClass.EMAIL));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "John Smith",
                "SMITH, JOHN",
                "María José García",
                "Nguyen Van Minh",
                "Aisha",
                "Kowalczyk",
                "O'Brien",
                "J. R. Okafor",
                "Иван Петров",
                "王伟",
                "김민준",
                "Mary-Jane Watson"
            })
    void knowsPeople(String name) {
        assertThat(PersonNames.likelihood(name)).as(name).isGreaterThan(0.5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Garden Hose",
                "Smith & Sons",
                "Miller Ltd",
                "Buenos Aires",
                "Germany",
                "London",
                "pending",
                "USD",
                "iPhone 15",
                "Santa Clara",
                "Dark Chocolate"
            })
    void knowsThings(String name) {
        assertThat(PersonNames.likelihood(name)).as(name).isLessThan(0.5);
    }

    @Test
    void overlapsOfOneClassAreCountedOnce() {
        Recogniser both = Recognisers.all(List.of(TeamRecognisers.pattern(ValueClass.EMAIL, "@\\w+"), BUILT_IN));
        assertThat(both.find("@ada, or ada@example.com")).map(Span::start).containsExactly(0, 9);
    }

    @Test
    void saysWhatNerLacks(@TempDir Path folder) {
        assertThatThrownBy(() -> Recognisers.ner(folder.resolve("absent"))).hasMessageContaining("does not exist");
        assertThatThrownBy(() -> Recognisers.ner(folder)).hasMessageContaining("the NER plugin is not installed");
    }
}
