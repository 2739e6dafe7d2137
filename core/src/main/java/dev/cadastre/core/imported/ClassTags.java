package dev.cadastre.core.imported;

import dev.cadastre.core.detect.TeamClass;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.personal.ValueClass;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What other platforms call the classes. */
final class ClassTags {
    private static final Pattern COUNTRY = Pattern.compile("^[a-z]{2}_");
    private static final Map<ValueClass, String> NAMES = Map.ofEntries(
            Map.entry(ValueClass.PERSON_NAME, "name person first_name last_name full_name"),
            Map.entry(ValueClass.EMAIL, "email_address"),
            Map.entry(ValueClass.PHONE, "phone_number"),
            Map.entry(ValueClass.STREET_ADDRESS, "location address"),
            Map.entry(ValueClass.POSTCODE, "postal_code zip_code"),
            Map.entry(ValueClass.PRECISE_LOCATION, "geo_coordinates"),
            Map.entry(ValueClass.BIRTH_DATE, "date_of_birth"),
            Map.entry(ValueClass.DEMOGRAPHIC, "age gender marital_status nationality"),
            Map.entry(ValueClass.USER_NAME, "username"),
            Map.entry(ValueClass.DEVICE_ID, "mac_address vin license_plate imei"),
            Map.entry(ValueClass.CARD, "credit_card credit_card_number card_security_code"),
            Map.entry(ValueClass.BANK_ACCOUNT, "iban iban_code bank_number bank_account_number"),
            Map.entry(
                    ValueClass.GOVERNMENT_ID,
                    "ssn itin passport driver_license nino nhs id_card svnr tax_id medicare tfn cpf rg pan aadhaar my_number codice_fiscale nir cpr sin health_number"),
            Map.entry(ValueClass.CREDENTIAL, "password secret"),
            Map.entry(ValueClass.HEALTH, "health_data health_plan_beneficiary_number medical_record_number"),
            Map.entry(ValueClass.INCOME, "salary compensation"),
            Map.entry(
                    new ValueClass(ValueClass.DEMOGRAPHIC.name(), Classification.SENSITIVE),
                    "sexual_orientation criminal_background religion"));

    private final Map<String, ValueClass> classes = new HashMap<>();

    ClassTags(List<TeamClass> teamClasses) {
        NAMES.forEach((valueClass, names) ->
                Arrays.stream(names.split(" ", -1)).forEach(name -> classes.put(name, valueClass)));
        ValueClass.BUILT_IN.forEach(valueClass -> classes.put(valueClass.name(), valueClass));
        teamClasses.forEach(team -> classes.put(plain(team.valueClass().name()), team.valueClass()));
    }

    /** Null for a tag that is unknown and comes without a level. */
    @Nullable
    ValueClass classOf(String tag, @Nullable Classification level) {
        String name = plain(tag);
        ValueClass known =
                classes.getOrDefault(name, classes.get(COUNTRY.matcher(name).replaceFirst("")));
        return level == null ? known : new ValueClass(known == null ? name : known.name(), level);
    }

    private static String plain(String tag) {
        return tag.toLowerCase(Locale.ROOT).replaceFirst("^class\\.", "").replaceAll("[-:\\s]+", "_");
    }
}
