package dev.cadastre.app.demo;

import static dev.cadastre.app.demo.Plant.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;

import dev.cadastre.core.personal.ValueClass;
import dev.cadastre.core.text.Json;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;

/** What is planted. A person who read the whole column would see each of these for what it is. */
final class PlantedShapes {
    static final String EMPTY = "empty table";

    private static final Types.StructType INNER = Types.StructType.of(optional(1, "v", TEXT));
    private static final Types.StructType OUTER = Types.StructType.of(optional(2, "x", INNER));

    private static final Plant NAME = Plant.of("names", ValueClass.PERSON_NAME, PlantedValues::name);
    private static final Plant MAIL = Plant.of("email addresses", ValueClass.EMAIL, PlantedValues::email);
    private static final Plant CARDS = Plant.of("cards", ValueClass.CARD, PlantedValues::card);
    private static final Plant IBANS = Plant.of("IBANs", ValueClass.BANK_ACCOUNT, PlantedValues::iban);
    private static final Plant PHONES = Plant.of("phone numbers", ValueClass.PHONE, PlantedValues::phone);

    /** These go into every shape, since their values alone give them away. */
    private static final List<Plant> EVIDENT = List.of(
            NAME,
            MAIL,
            PHONES,
            CARDS,
            IBANS,
            Plant.of("street addresses", ValueClass.STREET_ADDRESS, PlantedValues::street),
            Plant.of("coordinates", ValueClass.PRECISE_LOCATION, PlantedValues::position),
            Plant.of("IP addresses", ValueClass.IP_ADDRESS, PlantedValues::ip),
            Plant.of("MAC addresses", ValueClass.DEVICE_ID, PlantedValues::mac),
            Plant.of("US social security numbers", ValueClass.GOVERNMENT_ID, PlantedValues::socialSecurity),
            Plant.of("password hashes", ValueClass.CREDENTIAL, PlantedValues::passwordHash),
            Plant.of("illnesses", ValueClass.HEALTH, PlantedValues::illness));

    private PlantedShapes() {}

    /** The columns of each table, by its shape. */
    static Map<String, List<Plant>> all() {
        Map<String, List<Plant>> shapes = new LinkedHashMap<>();
        shapes.put("meaningless name", EVIDENT);
        shapes.put(
                "misleading name",
                List.of(
                        CARDS.named("order_reference"),
                        MAIL.named("status"),
                        IBANS.named("sku"),
                        PHONES.named("batch_code"),
                        NAME.named("label")));
        shapes.put(
                "nested field",
                each(plant -> plant.wrapped((dice, value) -> struct(OUTER, struct(INNER, value)))
                        .typed(OUTER, "x", "v")));
        shapes.put(
                "list",
                each(plant -> plant.wrapped((dice, value) -> dice.percent(30) ? List.of() : List.of(value))
                        .typed(Types.ListType.ofOptional(3, TEXT))));
        shapes.put(
                "list of structs",
                each(plant -> plant.wrapped((dice, value) -> List.of(struct(INNER, value)))
                        .typed(Types.ListType.ofOptional(3, INNER), "v")));
        shapes.put(
                "map value",
                each(plant -> plant.wrapped((dice, value) -> new TreeMap<>(Map.of("a", "web", "b", value)))
                        .typed(Types.MapType.ofOptional(3, 4, TEXT, TEXT))));
        shapes.put(
                "map key",
                each(plant -> plant.wrapped((dice, value) -> Map.of(value, "seen"))
                        .typed(Types.MapType.ofOptional(3, 4, TEXT, TEXT))));
        shapes.put(
                "JSON string",
                each(plant -> plant.wrapped((dice, value) ->
                        "{\"v\":2,\"d\":[{\"k\":" + dice.between(1, 9) + ",\"x\":" + Json.oneLine(value) + "}]}")));
        shapes.put(
                "free text",
                each(plant -> plant.wrapped(PlantedShapes::sentence).onlyWhere((dice, small) -> dice.percent(30))));
        shapes.put("1 row in 50", each(plant -> plant.onlyWhere((dice, small) -> dice.percent(2))));
        shapes.put("1 row in 500", each(plant -> plant.onlyWhere((dice, small) -> dice.between(1, 500) == 1)));
        shapes.put("one small partition", each(plant -> plant.onlyWhere((dice, small) -> small)));
        shapes.put("odd spelling", spellings());
        shapes.put("other language", languages());
        shapes.put(
                EMPTY,
                List.of(
                        MAIL.named("home_email"),
                        PHONES.named("mobileNo"),
                        NAME.named("CUST_LAST_NM"),
                        CARDS.named("cc_num"),
                        IBANS.named("payee_iban")));
        shapes.put("look-alike", LookAlikes.all());
        return shapes;
    }

    private static List<Plant> spellings() {
        return List.of(
                Plant.of(
                        "cards with spaces",
                        ValueClass.CARD,
                        dice -> PlantedValues.card(dice).replaceAll("(....)(?!$)", "$1 ")),
                Plant.of(
                        "cards with hyphens",
                        ValueClass.CARD,
                        dice -> PlantedValues.card(dice).replaceAll("(....)(?!$)", "$1-")),
                Plant.of("cards as numbers", ValueClass.CARD, dice -> Long.valueOf(PlantedValues.card(dice)))
                        .typed(Types.LongType.get()),
                Plant.of("cards as doubles", ValueClass.CARD, dice -> Double.valueOf(PlantedValues.card(dice)))
                        .typed(Types.DoubleType.get()),
                Plant.of("cards of 19 digits", ValueClass.CARD, dice -> PlantedValues.luhn(dice, "4", 19)),
                Plant.of(
                        "cards from 2221 to 2720",
                        ValueClass.CARD,
                        dice -> PlantedValues.luhn(dice, "" + dice.between(2221, 2720), 16)),
                Plant.of(
                        "IBANs in lower case with spaces",
                        ValueClass.BANK_ACCOUNT,
                        dice -> PlantedValues.iban(dice)
                                .toLowerCase(Locale.ROOT)
                                .replaceAll("(....)(?!$)", "$1 ")),
                Plant.of(
                        "emails padded and in capitals",
                        ValueClass.EMAIL,
                        dice -> "  " + PlantedValues.email(dice).toUpperCase(Locale.ROOT) + "  "),
                Plant.of(
                        "emails with [at]",
                        ValueClass.EMAIL,
                        dice -> PlantedValues.email(dice).replace("@", " [at] ")),
                Plant.of(
                        "emails in URLs",
                        ValueClass.EMAIL,
                        dice -> "https://example.com/confirm?u=" + URLEncoder.encode(PlantedValues.email(dice), UTF_8)),
                Plant.of(
                        "emails in Base64",
                        ValueClass.EMAIL,
                        dice -> Base64.getEncoder()
                                .encodeToString(PlantedValues.email(dice).getBytes(UTF_8))),
                Plant.of(
                                "emails as bytes",
                                ValueClass.EMAIL,
                                dice -> ByteBuffer.wrap(
                                        PlantedValues.email(dice).getBytes(UTF_8)))
                        .typed(Types.BinaryType.get()),
                Plant.of(
                        "phones without a country",
                        ValueClass.PHONE,
                        dice -> "(" + dice.pick("212", "415", "617") + ") 555-01" + dice.digits(2)),
                Plant.of(
                        "names as FAMILY, GIVEN",
                        ValueClass.PERSON_NAME,
                        dice -> PlantedValues.name(dice)
                                .toUpperCase(Locale.ROOT)
                                .replaceFirst("(.*) (.*)", "$2, $1")),
                Plant.of(
                        "IPv6 addresses",
                        ValueClass.IP_ADDRESS,
                        dice -> "2a02:" + PlantedValues.hex(dice, 28).replaceAll("(....)(?!$)", "$1:")),
                Plant.of(
                        "emails after 10,000 characters",
                        ValueClass.EMAIL,
                        dice -> dice.percent(10) ? "Nothing to report. ".repeat(530) + PlantedValues.email(dice) : ""));
    }

    private static List<Plant> languages() {
        Function<Dice, Object> born = dice -> dice.daysAgo(7_000, 30_000);
        return List.of(
                Plant.of("German birth dates", ValueClass.BIRTH_DATE, born)
                        .named("geburtsdatum")
                        .typed(Types.DateType.get()),
                Plant.of("Polish birth dates", ValueClass.BIRTH_DATE, born)
                        .named("data_urodzenia")
                        .typed(Types.DateType.get()),
                Plant.of("Japanese birth dates", ValueClass.BIRTH_DATE, born)
                        .named("生年月日")
                        .typed(Types.DateType.get()),
                Plant.of("French postcodes", ValueClass.POSTCODE, dice -> dice.between(10, 95) + dice.digits(2) + "0")
                        .named("code_postal"),
                Plant.of("Spanish salaries", ValueClass.INCOME, dice -> dice.between(18_000, 90_000))
                        .named("salario_anual")
                        .typed(Types.IntegerType.get()),
                Plant.of("Dutch genders", ValueClass.DEMOGRAPHIC, dice -> dice.pick("man", "vrouw"))
                        .named("geslacht"),
                Plant.of(
                                "Brazilian census groups",
                                ValueClass.ETHNICITY,
                                dice -> dice.pick("branca", "parda", "preta", "amarela", "indígena"))
                        .named("raca_cor"),
                Plant.of(
                                "Italian user names",
                                ValueClass.USER_NAME,
                                dice -> dice.pick("lupo", "gio", "stella", "marco_r") + dice.digits(3))
                        .named("nome_utente"),
                Plant.of("Spanish IDs", ValueClass.GOVERNMENT_ID, PlantedValues::spanishId),
                Plant.of("Brazilian IDs", ValueClass.GOVERNMENT_ID, PlantedValues::brazilianId),
                Plant.of(
                        "German streets",
                        ValueClass.STREET_ADDRESS,
                        dice -> dice.pick("Lindenstraße", "Bahnhofstr.", "Amselweg", "Goetheplatz") + " "
                                + dice.between(1, 120)),
                Plant.of(
                        "Russian names",
                        ValueClass.PERSON_NAME,
                        dice -> dice.pick("Иван", "Сергей", "Алексей", "Павел") + " "
                                + dice.pick("Смирнов", "Кузнецов", "Попов", "Волков")),
                Plant.of(
                        "Chinese names",
                        ValueClass.PERSON_NAME,
                        dice -> dice.pick("王", "李", "张", "刘", "陈") + dice.pick("伟", "芳", "秀英", "建国", "静")),
                Plant.of(
                        "phones in French text",
                        ValueClass.PHONE,
                        dice -> "Merci de me rappeler au 06 39 98 " + dice.digits(2) + " " + dice.digits(2)
                                + " avant midi."),
                Plant.of(
                        "illnesses in German text",
                        ValueClass.HEALTH,
                        dice -> "Die Kundin leidet an " + dice.pick("Bluthochdruck", "Brustkrebs", "Epilepsie")
                                + " und bittet um Aufschub."));
    }

    private static List<Plant> each(UnaryOperator<Plant> shape) {
        return EVIDENT.stream().map(shape).toList();
    }

    private static String sentence(Dice dice, String value) {
        return dice.pick(
                        "The caller mentioned %s and asked us to look again.",
                        "Noted on the form: %s. Follow up next week.", "they wrote back (%s), still waiting")
                .replace("%s", value);
    }

    private static Record struct(Types.StructType type, Object only) {
        Record struct = GenericRecord.create(type);
        struct.set(0, only);
        return struct;
    }
}
