package dev.cadastre.core.propagation;

import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.text.Hashes;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a description is approved against: a column's type, and how the pipelines and views compute it. */
public final class Fingerprints {
    private static final String WITHOUT_LITERALS = "v1:";
    private static final String WITH_LITERALS = "v2:";
    private static final Pattern QUALIFIER = Pattern.compile("\\b[a-z_]\\w*+\\.");
    private static final Pattern LAYOUT = Pattern.compile("[\\s\"`]");

    private Fingerprints() {}

    /** Events are left out, so that a fresh clone, which has none, comes to the same text. */
    public static String of(Lineage lineage, DatasetName dataset, ColumnPath column, String type) {
        List<OutputColumn> written = written(lineage, dataset, column);
        List<String> literals = written.stream()
                .flatMap(each -> Stream.ofNullable(each.literalsHash()))
                .distinct()
                .sorted()
                .toList();
        String plain = withoutLiterals(written, type);
        return literals.isEmpty() ? plain : WITH_LITERALS + Hashes.shortHex(plain + String.join("\n", literals));
    }

    /** Whether it still holds. One that was taken without the literals is tested without them. */
    static boolean holds(String fingerprint, Lineage lineage, DatasetName dataset, ColumnPath column, String type) {
        return fingerprint.equals(
                fingerprint.startsWith(WITHOUT_LITERALS)
                        ? withoutLiterals(written(lineage, dataset, column), type)
                        : of(lineage, dataset, column, type));
    }

    /** False for one that a later release has written, which this one cannot test. */
    public static boolean isComparable(String fingerprint) {
        return !fingerprint.matches("v\\d+:.*")
                || fingerprint.startsWith(WITHOUT_LITERALS)
                || fingerprint.startsWith(WITH_LITERALS);
    }

    private static List<OutputColumn> written(Lineage lineage, DatasetName dataset, ColumnPath column) {
        return lineage.into(dataset).stream()
                .filter(derivation -> derivation.origin() == Origin.PARSED)
                .flatMap(derivation -> derivation.columns().get().columns().stream())
                .filter(written ->
                        column.equals(written.name()) || (written.name() != null && column.isInside(written.name())))
                .toList();
    }

    private static String withoutLiterals(List<OutputColumn> written, String type) {
        SortedSet<String> upstream = new TreeSet<>();
        written.forEach(each -> add(each, upstream));
        return WITHOUT_LITERALS + Hashes.shortHex(type + "\n" + String.join("\n", upstream));
    }

    private static void add(OutputColumn written, Set<String> upstream) {
        written.inputs()
                .forEach(input -> upstream.add(input.flow() + " " + new ColumnRef(input.dataset(), input.column())));
        boolean copied = written.inputs().stream().allMatch(input -> input.flow() == Flow.COPY);
        if (written.expression() != null && !copied) {
            String plain = QUALIFIER
                    .matcher(written.expression().toLowerCase(Locale.ROOT))
                    .replaceAll("");
            upstream.add(LAYOUT.matcher(plain).replaceAll(""));
        }
    }
}
