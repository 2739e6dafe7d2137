package dev.cadastre.core.personal;

import dev.cadastre.core.governance.Classification;
import java.util.List;

/** A kind of value, and how carefully a column of them must be handled. Teams add their own to these. */
public record ValueClass(String name, Classification level) {
    public static final ValueClass PERSON_NAME = personal("person_name");
    public static final ValueClass EMAIL = personal("email");
    public static final ValueClass PHONE = personal("phone");
    public static final ValueClass STREET_ADDRESS = personal("street_address");
    public static final ValueClass POSTCODE = personal("postcode");
    public static final ValueClass PRECISE_LOCATION = personal("precise_location");
    public static final ValueClass BIRTH_DATE = personal("birth_date");
    public static final ValueClass DEMOGRAPHIC = personal("demographic");
    public static final ValueClass USER_NAME = personal("user_name");
    public static final ValueClass IP_ADDRESS = personal("ip_address");
    public static final ValueClass DEVICE_ID = personal("device_id");
    public static final ValueClass CARD = sensitive("card");
    public static final ValueClass BANK_ACCOUNT = sensitive("bank_account");
    public static final ValueClass GOVERNMENT_ID = sensitive("government_id");
    public static final ValueClass CREDENTIAL = sensitive("credential");
    public static final ValueClass HEALTH = sensitive("health");
    public static final ValueClass ETHNICITY = sensitive("ethnicity");
    public static final ValueClass INCOME = sensitive("income");

    public static final List<ValueClass> BUILT_IN = List.of(
            PERSON_NAME,
            EMAIL,
            PHONE,
            STREET_ADDRESS,
            POSTCODE,
            PRECISE_LOCATION,
            BIRTH_DATE,
            DEMOGRAPHIC,
            USER_NAME,
            IP_ADDRESS,
            DEVICE_ID,
            CARD,
            BANK_ACCOUNT,
            GOVERNMENT_ID,
            CREDENTIAL,
            HEALTH,
            ETHNICITY,
            INCOME);

    private static ValueClass personal(String name) {
        return new ValueClass(name, Classification.PERSONAL);
    }

    private static ValueClass sensitive(String name) {
        return new ValueClass(name, Classification.SENSITIVE);
    }
}
