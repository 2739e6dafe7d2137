package dev.cadastre.core.personal;

import java.util.List;

/** The numbers that governments, banks and health services give to people. */
final class IssuedNumbers {
    private static final String DAY = "(?:0[1-9]|[12]\\d|3[01])";
    private static final String MONTH = "(?:0[1-9]|1[0-2])";
    private static final String ANY = "(?=(?:[A-Z]*\\d){5})[A-Z\\d]{5,20}";

    private static final List<Scheme> SCHEMES = List.of(
            Scheme.of(
                    "a US Social Security number",
                    "(?!000|666|9)\\d{3}(?!00)\\d\\d(?!0000)\\d{4}",
                    null,
                    "999-99-9999,999 99 9999",
                    "ssn,social security"),
            Scheme.of(
                    "a US taxpayer number",
                    "9\\d\\d(?:5\\d|6[0-5]|7\\d|8[0-8]|9[0-24-9])\\d{4}",
                    null,
                    "999-99-9999",
                    "itin,taxpayer"),
            Scheme.of(
                    "a Canadian social insurance number",
                    "[1-79]\\d{8}",
                    Checksums::luhn,
                    "999-999-999,999 999 999",
                    "sin,social insurance,assurance sociale"),
            Scheme.of(
                    "a Mexican CURP",
                    "[A-Z]{4}\\d\\d" + MONTH + DAY + "[HMX][A-Z]{5}[A-Z\\d]\\d",
                    Checksums::mexican,
                    "AAAA999999AAAAAA99,AAAA999999AAAAAAA9",
                    "curp"),
            Scheme.of("a Brazilian CPF", "(?!(\\d)\\1{10})\\d{11}", Checksums::brazilian, "999.999.999-99", "cpf"),
            Scheme.of(
                    "a UK National Insurance number",
                    "(?!BG|GB|KN|NK|NT|TN|ZZ)[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z]\\d{6}[A-D]",
                    null,
                    "AA999999A,AA 99 99 99 A,AA 999999 A",
                    "nino,national insurance,ni number"),
            Scheme.of("an Irish PPS number", "\\d{7}[A-W][ABHW]?", Checksums::irish, "", "pps,ppsn"),
            Scheme.of(
                    "a French social security number",
                    "[1-478]\\d{4}(?:\\d\\d|2[AB])\\d{8}",
                    Checksums::french,
                    "9 99 99 99 999 999 99,9 99 99 9A 999 999 99",
                    "nir,insee,sécurité sociale,sécu"),
            Scheme.of(
                    "a German tax ID",
                    "[1-9]\\d{10}",
                    Checksums::german,
                    "99 999 999 999",
                    "idnr,steuer id,steuerid,steueridentifikationsnummer,identifikationsnummer"),
            Scheme.of(
                    "a Spanish DNI or NIE",
                    "[XYZ\\d]\\d{7}[A-Z]",
                    Checksums::spanish,
                    "99999999A,99999999-A,99.999.999-A,A9999999A,A-9999999-A",
                    "dni,nie,nif"),
            Scheme.of(
                    "an Italian tax code",
                    "[A-Z]{6}[\\dL-V]{2}[A-EHLMPRST][\\dL-V]{2}[A-Z][\\dL-V]{3}[A-Z]",
                    Checksums::italian,
                    "AAAAAA99A99A999A",
                    "codice fiscale"),
            Scheme.of(
                    "a Dutch BSN",
                    "(?!000)\\d{9}",
                    number -> Checksums.weighted(number, 9, 8, 7, 6, 5, 4, 3, 2, -1) % 11 == 0,
                    "9999.99.999",
                    "bsn,burgerservicenummer"),
            Scheme.of(
                    "a Belgian national number",
                    "\\d\\d[0-5]\\d[0-3]\\d{6}",
                    Checksums::belgian,
                    "99.99.99-999.99",
                    "rijksregisternummer,registre national,niss,insz"),
            Scheme.of(
                    "a Swiss social security number",
                    "756\\d{10}",
                    number -> Checksums.weighted(number, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1) % 10 == 0,
                    "999.9999.9999.99",
                    "ahv,avs"),
            Scheme.of(
                    "a Polish PESEL",
                    "\\d\\d(?:[02]\\d|[13][0-2])" + DAY + "\\d{5}",
                    number -> Checksums.weighted(number, 1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1) % 10 == 0,
                    "",
                    "pesel"),
            Scheme.of(
                    "a Swedish personal number",
                    "(?:19|20)?\\d\\d" + MONTH + "[0-36-9]\\d{5}",
                    number -> Checksums.luhn(number.substring(number.length() - 10)),
                    "999999-9999,99999999-9999",
                    "personnummer"),
            Scheme.of(
                    "a Norwegian birth number",
                    "[0-7]\\d[0145]\\d{8}",
                    Checksums::norwegian,
                    "999999 99999",
                    "fødselsnummer,personnummer"),
            Scheme.of("a Danish CPR number", DAY + MONTH + "\\d{6}", null, "", "cpr"),
            Scheme.of(
                    "a Finnish identity code",
                    DAY + MONTH + "\\d\\d[A-FU-Y]?\\d{3}[\\dA-Y]",
                    Checksums::finnish,
                    "999999-9999,999999-999A,999999A9999,999999A999A",
                    "hetu,henkilötunnus"),
            Scheme.of("a Turkish identity number", "[1-9]\\d{10}", Checksums::turkish, "", "kimlik,tckn"),
            Scheme.of(
                    "a South African identity number",
                    "\\d\\d" + MONTH + DAY + "\\d{4}[01][89]\\d",
                    Checksums::luhn,
                    "999999 9999 999",
                    "id number,identity number"),
            Scheme.of(
                    "an Indian Aadhaar number",
                    "[2-9]\\d{11}",
                    Checksums::verhoeff,
                    "9999 9999 9999",
                    "aadhaar,aadhar,uidai"),
            Scheme.of("an Indian PAN", "[A-Z]{3}P[A-Z]\\d{4}[A-Z]", null, "AAAAA9999A", "pan"),
            Scheme.of(
                    "a Chinese resident number",
                    "[1-8]\\d{5}(?:19|20)\\d\\d" + MONTH + DAY + "\\d{3}[\\dX]",
                    Checksums::chinese,
                    "99999999999999999A",
                    "身份证,身份证号,身份证号码,resident id"),
            Scheme.of(
                    "a Korean resident number",
                    "\\d\\d" + MONTH + DAY + "[1-8]\\d{6}",
                    Checksums::korean,
                    "999999-9999999",
                    "rrn,주민등록번호"),
            Scheme.of(
                    "an Australian tax file number",
                    "(?!000)\\d{9}",
                    number -> Checksums.weighted(number, 1, 4, 3, 7, 5, 8, 6, 9, 10) % 11 == 0,
                    "999 999 999",
                    "tfn,tax file"),
            Scheme.of("a number that is called a passport's, a licence's or an ID", ANY, null, "", """
                    passport,reisepass,passeport,pasaporte,passaporto,passaporte,driver license,drivers license,
                    driver's license,driver licence,drivers licence,driver's licence,driving licence,driving license,
                    führerschein,permis de conduire,national id,identity card,personalausweis,tax id,ssn,social security"""),
            Scheme.of(
                    "an NHS number",
                    "[4-7]\\d{9}",
                    number -> Checksums.weighted(number, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1) % 11 == 0,
                    "999 999 9999",
                    "nhs"),
            Scheme.of(
                            "a number that is called a patient's",
                            ANY,
                            null,
                            "",
                            "mrn,medical record,patient id,patient number,medicare,medicaid")
                    .in(ValueClass.HEALTH),
            Scheme.of("a number that is called a bank account's", "\\d{6,18}", null, "", """
                    bank account,checking account,savings account,account number,account no,acct,sort code,routing number,
                    bsb,clabe,kontonummer,numéro de compte,número de cuenta,rekeningnummer""")
                    .in(ValueClass.BANK_ACCOUNT));

    private static final Phrases CUES =
            Phrases.union(SCHEMES.stream().map(Scheme::cues).toList());

    private IssuedNumbers() {}

    static void find(Code code, List<Span> spans) {
        boolean cued = code.follows(CUES);
        // Without words to name it, nothing shorter can be told from an ordinary number.
        if (code.compact().length() >= 8 || cued) {
            for (Scheme scheme : SCHEMES) {
                scheme.find(code, cued, spans);
            }
        }
    }
}
