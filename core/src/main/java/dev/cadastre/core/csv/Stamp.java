package dev.cadastre.core.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.source.ObservedDataset;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The last field of an exported row: a checksum of each of its cells. By it an import tells a cell that was edited from
 * one that has only grown old, and the table's own field IDs from those of an earlier table of that name.
 */
record Stamp(String text) {
    /** The cells that it vouches for, under the export's headings. The first three say which row it belongs to. */
    static final Map<Meaning, String> CELLS = cells();

    // The letter keeps a spreadsheet from reading it as a number or a formula.
    private static final String PREFIX = "v1.";
    private static final List<Meaning> ORDER = List.copyOf(CELLS.keySet());
    private static final int WIDTH = 4;
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}\\u200B]+");

    static Stamp of(ColumnRow row) {
        StringBuilder text = new StringBuilder(PREFIX);
        CELLS.values().forEach(heading -> text.append(sum(row.text(heading))));
        return new Stamp(
                text.append(sum(requireNonNullElse(row.table().tableId(), ""))).toString());
    }

    /** Null when the row has none, or one that was copied from another row. */
    static @Nullable Stamp in(SheetRow row) {
        Stamp stamp = new Stamp(row.cell(Meaning.STAMP));
        boolean whole =
                stamp.text.startsWith(PREFIX) && stamp.text.length() == PREFIX.length() + WIDTH * (ORDER.size() + 1);
        return whole
                        && Stream.of(Meaning.TABLE, Meaning.FIELD_ID, Meaning.COLUMN)
                                .allMatch(key -> !row.headings().has(key) || stamp.had(key, row.cell(key)))
                ? stamp
                : null;
    }

    boolean had(Meaning cell, String value) {
        return text.startsWith(sum(value), PREFIX.length() + WIDTH * ORDER.indexOf(cell));
    }

    boolean isOf(ObservedDataset table) {
        return text.endsWith(sum(requireNonNullElse(table.tableId(), "")));
    }

    /** Spreadsheets change line ends and outer spaces of their own accord. */
    static String plain(String value) {
        return (isSimplySpaced(value) ? value : SPACE.matcher(value).replaceAll(" ")).strip();
    }

    /** Most cells are, and each of a sheet's millions is summed. */
    private static boolean isSimplySpaced(String value) {
        char before = 0;
        for (int index = 0; index < value.length(); index++) {
            char character = value.charAt(index);
            if (character < ' ' || character > '~' || (character == ' ' && before == ' ')) {
                return false;
            }
            before = character;
        }
        return true;
    }

    private static String sum(String value) {
        CRC32 sum = new CRC32();
        sum.update(plain(value).getBytes(UTF_8));
        long bits = sum.getValue();
        return Base64.getUrlEncoder().encodeToString(new byte[] {(byte) bits, (byte) (bits >> 8), (byte) (bits >> 16)});
    }

    private static Map<Meaning, String> cells() {
        Map<Meaning, String> cells = new LinkedHashMap<>();
        cells.put(Meaning.TABLE, "dataset");
        Stream.of(
                        Meaning.FIELD_ID,
                        Meaning.COLUMN,
                        Meaning.CLASSIFICATION,
                        Meaning.DECLARED,
                        Meaning.STATE,
                        Meaning.DESCRIPTION,
                        Meaning.CLASS,
                        Meaning.COLUMN_TAGS,
                        Meaning.OWNER,
                        Meaning.DOMAIN,
                        Meaning.TIER,
                        Meaning.TABLE_DESCRIPTION,
                        Meaning.DEPRECATED_SINCE)
                .forEach(cell -> cells.put(cell, cell.toString()));
        cells.put(Meaning.TABLE_TAGS, "tags");
        return cells;
    }
}
