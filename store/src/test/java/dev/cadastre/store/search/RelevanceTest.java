package dev.cadastre.store.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.search.Card;
import dev.cadastre.core.search.Facet;
import dev.cadastre.core.search.SearchIndex;
import dev.cadastre.core.search.SearchRequest;
import dev.cadastre.core.search.SearchResults.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelevanceTest extends IndexTestBase {
    @Test
    void wordsAreFoundHoweverTheyAreSpelled() {
        index(
                "InvoiceLine",
                "gift_card",
                "HTTPServerLogs userIDs",
                "s3AccessLog2024",
                "categories",
                "shipments | Parcels that were shipped with PayPal.",
                "customers postal_code",
                "größe_café_📦",
                "ΠΕΛΆΤΗΣ",
                "顧客マスタ | 顧客の注文履歴",
                "订单明细",
                "заказы_клиентов",
                "ёмкость",
                "طَلَبات_العملاء",
                "รายการสั่งซื้อลูกค้า",
                "고객주문내역",
                "ग्राहक_सूची",
                "\"$$\"");
        Map<String, List<String>> questions = Map.ofEntries(
                Map.entry(
                        "InvoiceLine",
                        List.of(
                                "invoice_line",
                                "invoiceline",
                                "INVOICELINES",
                                "line invoice",
                                "inv",
                                "i l",
                                "voice",
                                "ｉｎｖｏｉｃｅ",
                                "invioce",
                                "the invoice's lines")),
                Map.entry("gift_card", List.of("giftcard", "GiftCards", "giftcar", "gift-card", "crad", "db.gift")),
                Map.entry("HTTPServerLogs", List.of("http server", "user ids", "userid", "user_id")),
                Map.entry("s3AccessLog2024", List.of("s3", "2024", "log202", "٢٠٢٤")),
                Map.entry("categories", List.of("category", "catgory")),
                Map.entry("shipments", List.of("shipping", "parcel", "paypal", "pay pal")),
                Map.entry(
                        "customers",
                        List.of(
                                "custmer",
                                "cusotmers",
                                "customerr",
                                "kustomers",
                                "custoner",
                                "csutom",
                                "postalcode",
                                "postal_c")),
                Map.entry("größe_café_📦", List.of("grosse", "📦", "CAFE", "cafe\u0301")),
                Map.entry("ΠΕΛΆΤΗΣ", List.of("πελατης")),
                Map.entry("顧客マスタ", List.of("顧客", "マスタ", "ﾏｽﾀ", "注文", "顧客注文", "注文の顧客")),
                Map.entry("订单明细", List.of("订单", "明细", "单", "订单的明细")),
                Map.entry("заказы_клиентов", List.of("заказ", "КЛИЕНТЫ", "заказами", "клеинтов")),
                Map.entry("ёмкость", List.of("емкость")),
                Map.entry("طَلَبات_العملاء", List.of("طلبات", "الطلبات", "عملاء")),
                Map.entry("รายการสั่งซื้อลูกค้า", List.of("ลูกค้า", "สั่งซื้อ")),
                Map.entry("고객주문내역", List.of("주문", "고객 내역")),
                Map.entry("ग्राहक_सूची", List.of("ग्राहक")),
                Map.entry("$$", List.of("$$")));

        questions.forEach((table, texts) ->
                texts.forEach(text -> assertThat(found(text)).as(text).containsExactly(table)));
        for (String text : List.of("zebra", "invoice customers", "cxstxmers", "2025", "商品", "*", "name:gift")) {
            assertThat(found(text)).as(text).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "line, line f_eu_invoice_line InvoiceLine orders",
        "card, giftcard",
        "InvoiceLine, InvoiceLine f_eu_invoice_line",
        "f_eu_invoice_line, f_eu_invoice_line",
        "lake:db.giftcard, giftcard"
    })
    void partsOfNamesAreAllFoundAndTheExactNameIsFirst(String text, String expected) {
        index("InvoiceLine", "giftcard", "f_eu_invoice_line tier:gold", "line", "orders line_id tier:gold", "carts");

        assertThat(found(text)).containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "invoices table, invoices",
        "where are the invoices, invoices",
        "tables with email, leads",
        "table, pivot_table",
        "pivot table, pivot_table pivots",
        "iceberg.db.invoices, invoices",
        "'\"iceberg\".\"db\".\"invoices\"', invoices",
        "db.leads.email, leads"
    })
    void aQuestionInWordsOrAnEnginesNameFindsItsTable(String text, String expected) {
        index("invoices", "leads email", "pivot_table", "pivots");

        assertThat(found(text)).containsExactly(expected.split(" "));
    }

    @Test
    void afterTheExactNameComeTierAndReadsAndTheDeprecatedLast() {
        index(
                "orders_v1 tier:gold !",
                "a_orders",
                "b_orders",
                "c_orders tier:silver",
                "fct_orders_by_day tier:gold",
                "orders",
                "wh:x.orders tier:gold",
                "old:x.orders tier:gold !",
                "payments order_id tier:gold",
                "backorders tier:gold");
        index.rankBy(Map.of(DatasetName.parse("lake:db.b_orders"), 3, DatasetName.parse("lake:db.a_orders"), 2));

        assertThat(found("orders"))
                .containsExactly(
                        "wh:x.orders",
                        "orders",
                        "old:x.orders",
                        "fct_orders_by_day",
                        "c_orders",
                        "b_orders",
                        "a_orders",
                        "backorders",
                        "payments",
                        "orders_v1");
        assertThat(found("order"))
                .startsWith("wh:x.orders", "orders", "fct_orders_by_day")
                .endsWith("old:x.orders", "orders_v1");
        assertThat(found(""))
                .startsWith("backorders")
                .containsSubsequence("c_orders", "b_orders", "a_orders", "orders", "orders_v1");
        assertThat(found(index, SearchRequest.of("orders").page(3, 2)))
                .containsExactly("fct_orders_by_day", "c_orders");
        assertThat(found(index, SearchRequest.of("orders").page(Integer.MAX_VALUE, Integer.MAX_VALUE)))
                .isEmpty();
    }

    @Test
    void aColumnTypedWholeBeatsItsWordsApartAndIsListedFirst() {
        index(
                "customers id name",
                "visits customer_name visit_id tier:gold",
                "orders id billing_customer_id customer_id address.city total");

        assertThat(found("customer_id")).containsExactly("orders", "customers", "visits");
        assertThat(index.find(SearchRequest.of("customer_id")).hits().get(0).columns())
                .extracting(match -> match.name().toString())
                .containsExactly("customer_id", "billing_customer_id", "id");
        for (String column : List.of("CITY", "address.city", "\"total\"", "*ing_customer*")) {
            assertThat(found(index, SearchRequest.of("").withColumn(column)))
                    .as(column)
                    .containsExactly("orders");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "zipcode, Zip_Code",
        "zipcodes, home.zipCode",
        "zipcode, ZIP-CODES",
        "adress, postalAddress",
        "cafe, Café_ID"
    })
    void aHitNamesItsColumnHoweverThatIsSpelled(String word, String column) {
        index("shops total " + column);

        assertThat(index.find(SearchRequest.of(word)).hits().get(0).columns())
                .extracting(match -> match.name().toString())
                .containsExactly(column);
    }

    @Test
    void aWordThatOnlySharesTheStemComesLast() {
        index("customs_forms tier:gold", "orders customer_id", "customers");

        assertThat(found("customer")).containsExactly("customers", "orders", "customs_forms");
    }

    @Test
    void aSlipIsForgivenWhenNothingElseIsFoundOrItIsRareInTheEstateToo() {
        IntStream.range(0, 60).forEach(number -> add("t" + number + " address"));
        index("sloppy adress", "gift_card", "cart");

        assertThat(found("adress")).hasSize(20).startsWith("sloppy");
        assertThat(found("cart")).containsExactly("cart");
        assertThat(found("gift cart")).containsExactly("gift_card");
    }

    @Test
    void filtersKeepSpellingsApartAndNoFacetHidesItsOwnValues() {
        index(
                "lake-eu:x.sales_a tier:gold owner:crm tag:pii=yes",
                "lake_eu:x.sales_b tier:gold owner:ops tag:pii=no",
                "lake_eu:x.sales_c owner:ops",
                "lake_eu:x.other tier:gold owner:ops");
        SearchRequest sales = SearchRequest.of("sales");

        assertThat(found(index, sales.where(Facet.SOURCE, List.of("lake-eu")))).containsExactly("lake-eu:x.sales_a");
        assertThat(found(index, sales.where(Facet.SOURCE, List.of("lake_eu"))))
                .containsExactly("lake_eu:x.sales_b", "lake_eu:x.sales_c");
        assertThat(found(index, sales.where(Facet.TAG, List.of("pii")))).hasSize(2);
        assertThat(found(index, sales.where(Facet.TAG, List.of("pii=no")))).containsExactly("lake_eu:x.sales_b");
        assertThat(found("lake_eu:x.sales_b")).startsWith("lake_eu:x.sales_b");
        SearchIndex.Found found =
                index.find(sales.where(Facet.TIER, List.of("gold")).where(Facet.OWNER, List.of("ops", "nobody")));
        assertThat(found.total()).isOne();
        assertThat(found.facets())
                .containsEntry(Facet.TIER, List.of(new Count("bronze", 1), new Count("gold", 1)))
                .containsEntry(Facet.OWNER, List.of(new Count("crm", 1), new Count("ops", 1), new Count("nobody", 0)))
                .containsEntry(Facet.SOURCE, List.of(new Count("lake_eu", 1)));
    }

    @Test
    void anyTextCanBeANameAndAnyTextIsAnswered() {
        Random random = new Random(7);
        List<String> names = Stream.generate(() -> text(random, 1 + random.nextInt(8)))
                .map(name -> new String(name.getBytes(UTF_8), UTF_8))
                .distinct()
                .limit(150)
                .toList();
        List<String> tables = new ArrayList<>(names);
        tables.add("x".repeat(40_000));
        for (String table : tables) {
            DatasetName name = DatasetName.of("lake", table);
            Card.Column column =
                    new Card.Column(ColumnPath.of(table, text(random, 3)), null, text(random, 30), List.of());
            Map<Facet, List<String>> facets =
                    Map.of(Facet.TIER, List.of("gold"), Facet.TAG, List.of(table + "=" + table));
            cards.add(new Card(
                    cards.size(), name.toString(), name, facets, text(random, 99), List.of(), List.of(column), null));
        }
        index.update(this);

        for (String table : names) {
            DatasetName name = DatasetName.of("lake", table);
            assertThat(index.find(SearchRequest.of(name.toString()).withColumn("*"))
                            .hits()
                            .get(0)
                            .dataset())
                    .isEqualTo(name);
        }
        List<String> texts = new ArrayList<>(
                List.of("x".repeat(1_000_000), "漢".repeat(50_000), "a b ".repeat(9_000), "?!".repeat(9_000)));
        IntStream.range(0, 1_500)
                .forEach(turn -> texts.add(text(random, turn % 100 == 0 ? 20_000 : random.nextInt(6))));
        for (String text : texts) {
            SearchIndex.Found found = index.find(SearchRequest.of(text));
            assertThat(found.hits()).hasSize(Math.min(20, found.total())).doesNotHaveDuplicates();
        }
    }

    private static String text(Random random, int pieces) {
        List<String> awkward = List.of(
                " ", "\0", "\n", "\ud800", "\udc00", "\"", "'s", "\\", "*", ".", ":", "_", "(", "~2", " AND ", "\u0301",
                "\u0640", "\u200d", "\ufdfa", "İ", "ß", "📦", "𠮷", "注文", "ค้า", "ال", "ами", "Order", "s", "ies", "y",
                "42");
        StringBuilder text = new StringBuilder();
        for (int piece = 0; piece < pieces; piece++) {
            text.append(
                    random.nextInt(4) == 0
                            ? Character.toString(random.nextInt(0x3400))
                            : awkward.get(random.nextInt(awkward.size())));
        }
        return text.toString();
    }
}
