package dev.cadastre.app.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Files that DuckDB wrote, which have no page index. */
class ParquetSamplerTest extends FilesSamplerContract {
    @Override
    void write(String table, List<Line> lines) throws Exception {
        for (Map.Entry<String, List<Line>> part : byPart(lines).entrySet()) {
            writeLines(part.getValue(), file(table + "/part=" + part.getKey() + "/0.parquet"), "id, note", "");
        }
    }

    @Test
    void spellsEachType() throws Exception {
        copy("""
                SELECT 18446744073709551615::UBIGINT AS big, 1.50::DECIMAL(30, 2) AS price, DATE '1990-01-02' AS day,
                    TIMESTAMP '2026-01-02 03:04:00' AS seen, TIME '03:04' AS clock, 'é'::VARCHAR AS word, encode('é') AS bytes,
                    '00000000-0000-4000-8000-000000000001'::UUID AS key, [{'sku': 'x'}, NULL, {'sku': 'y'}] AS items,
                    MAP {'a@example.com': {'n': 1}} AS people, MAP {'k': [1, 2]} AS tags""", file("types.parquet"), "");

        assertThat(sample("types", 10, 1).columns().entrySet())
                .map(column -> column.getKey() + "=" + column.getValue().texts())
                .containsExactly(
                        "big=[18446744073709551615]",
                        "price=[1.50]",
                        "day=[1990-01-02]",
                        "seen=[2026-01-02T03:04:00]",
                        "clock=[03:04:00]",
                        "word=[é]",
                        "bytes=[é]",
                        "key=[00000000-0000-4000-8000-000000000001]",
                        "items.sku=[x, y]",
                        "people=[a@example.com]",
                        "people.value.n=[1]",
                        "tags=[{\"k\":[1,2]}]");
    }
}
