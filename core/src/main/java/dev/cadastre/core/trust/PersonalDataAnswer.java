package dev.cadastre.core.trust;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.match.ColumnMatch;
import dev.cadastre.core.match.TableMatch;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What personal data a dataset holds: by its reviewed entries, and by what lineage and detectors say against them. */
final class PersonalDataAnswer {
    private static final int MOST_COLUMNS = 12;

    private PersonalDataAnswer() {}

    static Answer of(TrustFacts facts) {
        ObservedDataset table = facts.table();
        TableFile file = facts.file();
        if (table == null) {
            return Question.PERSONAL_DATA.unknown("Its columns could not be read.");
        }
        if (file == null) {
            return Question.PERSONAL_DATA.unknown("It has no valid file, so every column counts as sensitive.");
        }
        Map<Classification, List<ColumnPath>> reviewed = new EnumMap<>(Classification.class);
        List<ColumnPath> unreviewed = new ArrayList<>();
        for (ColumnMatch field : TableMatch.of(file, table, Identity.ID).columns()) {
            Classification level = field.reviewed();
            (level == null ? unreviewed : reviewed.computeIfAbsent(level, key -> new ArrayList<>()))
                    .add(field.column().path());
        }
        List<String> evidence = new ArrayList<>();
        name("Sensitive", reviewed.getOrDefault(Classification.SENSITIVE, List.of()), evidence);
        name("Personal", reviewed.getOrDefault(Classification.PERSONAL, List.of()), evidence);
        name("Not reviewed, and so counted as sensitive", unreviewed, evidence);
        facts.leaks().forEach(leak -> evidence.add(leak.column() + ": " + leak.message()));
        facts.own(Reading.Aspect.RETENTION).stream()
                .filter(reading -> reading.state() == Reading.State.BROKEN)
                .forEach(reading -> evidence.add("Retention: " + reading.evidence()));
        if (evidence.isEmpty()) {
            return Question.PERSONAL_DATA.yes("Every column is reviewed as public or internal.");
        }
        return Question.PERSONAL_DATA.answer(
                unreviewed.isEmpty() && facts.leaks().isEmpty() ? Answer.Reply.CAUTION : Answer.Reply.UNKNOWN,
                evidence);
    }

    private static void name(String label, List<ColumnPath> columns, List<String> evidence) {
        if (!columns.isEmpty()) {
            evidence.add(label + ": " + Words.list(columns, MOST_COLUMNS) + ".");
        }
    }
}
