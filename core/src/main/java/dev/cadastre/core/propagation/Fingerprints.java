package dev.cadastre.core.propagation;

import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Derivation;
import dev.cadastre.core.lineage.Flow;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.lineage.Origin;
import dev.cadastre.core.lineage.OutputColumn;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.text.Hashes;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What a description is approved against: a column's type, and how the pipelines and views compute it. */
public final class Fingerprints {
    private static final String VERSION = "v1:";
    private static final Pattern QUALIFIER = Pattern.compile("\\b[a-z_]\\w*+\\.");
    private static final Pattern LAYOUT = Pattern.compile("[\\s\"`]");

    private Fingerprints() {}

    /** Events are left out, so that a fresh clone, which has none, comes to the same text. */
    public static String of(Lineage lineage, DatasetName dataset, ColumnPath column, String type) {
        SortedSet<String> upstream = new TreeSet<>();
        for (Derivation derivation : lineage.into(dataset)) {
            if (derivation.origin() == Origin.PARSED) {
                derivation.columns().get().columns().stream()
                        .filter(written -> column.equals(written.name())
                                || (written.name() != null && column.isInside(written.name())))
                        .forEach(written -> add(written, upstream));
            }
        }
        return VERSION + Hashes.shortHex(type + "\n" + String.join("\n", upstream));
    }

    /** False for one that a later release has written, which this one cannot test. */
    public static boolean isComparable(String fingerprint) {
        return !fingerprint.matches("v\\d+:.*") || fingerprint.startsWith(VERSION);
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
