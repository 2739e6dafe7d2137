package dev.cadastre.sources.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactorTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://me:p@ss/word@db/lake                | p@ss/word
            postgresql://me:p%40ss@db/lake                   | p@ss
            jdbc:postgresql://db:5432/lake?password=a@b&x=1  | a@b
            jdbc:sqlserver://db;user=me;Password=x&y;other=1 | x&y
            """)
    void hidesThePasswordOfAUrlWhereverItTurnsUp(String url, String password) {
        Redactor redactor = new Redactor();
        redactor.learnProperties(Map.of("uri", url));

        assertThat(redactor.redact("Refused " + password + " at\n\tdb")).isEqualTo("Refused *** at db");
    }

    @Test
    void forgetsABorrowedSecretOnlyWhenNothingCanStillQuoteIt() {
        Redactor redactor = new Redactor();
        redactor.learnProperties(Map.of("password", "settled"));
        borrow(redactor, "open");
        borrow(redactor, "twice");
        borrow(redactor, "twice").run();
        borrow(redactor, "settled").run();
        borrow(redactor, "closed").run();
        borrow(redactor, "quoted").run();
        redactor.keepSecretsOf("Refused quoted");
        for (int table = 0; table < Redactor.LINGERING_LOANS; table++) {
            borrow(redactor, "later" + table).run();
        }

        assertThat(redactor.redact("settled open twice quoted later0 closed")).isEqualTo("*** *** *** *** *** closed");
    }

    private static Runnable borrow(Redactor redactor, String secret) {
        return redactor.borrow(loan -> loan.learnProperties(Map.of("s3.session-token", secret)));
    }

    @Test
    void hidesSecretsThatItWasNeverToldOf() {
        assertThat(
                        new Redactor()
                                .redact(
                                        "http://a:b1@c/?X-Amz-Signature=f00&x=1 {\"s3.session-token\": \"abc\"} Bearer eyJhbGciOiJub25l.e30"))
                .isEqualTo("http://a:***@c/?X-Amz-Signature=***&x=1 {\"s3.session-token\": \"***\"} Bearer ***");
    }

    @Test
    void showsAVariablesNameAndLeavesWordsWhole() {
        Redactor redactor = new Redactor();

        String resolved = new Variables(Map.of("ID", "a"), redactor).resolve("place", "${ID}/$${ID}/$ID");

        assertThat(resolved).isEqualTo("a/${ID}/$ID");
        assertThat(redactor.redact("catalog a failed")).isEqualTo("catalog ${ID} failed");
    }
}
