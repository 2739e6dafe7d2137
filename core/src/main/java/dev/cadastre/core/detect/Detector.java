package dev.cadastre.core.detect;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.detection.ColumnProfile;
import dev.cadastre.core.detection.Detection;
import dev.cadastre.core.personal.Recogniser;
import dev.cadastre.core.personal.Recognisers;
import dev.cadastre.core.personal.ValueClass;
import dev.cadastre.core.project.DetectSettings;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Values;
import dev.cadastre.core.schema.Column;
import dev.cadastre.core.source.ObservedDataset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges columns. It sees no governance file and no comment, so it can be measured against them. Any thread may use it. */
public final class Detector {
    private static final Set<String> QUASI_IDENTIFIERS = Stream.of(
                    ValueClass.BIRTH_DATE,
                    ValueClass.POSTCODE,
                    ValueClass.DEMOGRAPHIC,
                    ValueClass.ETHNICITY,
                    ValueClass.PRECISE_LOCATION)
            .map(ValueClass::name)
            .collect(Collectors.toSet());

    private final Judge judge;
    private final Vocabulary vocabulary;
    private final double leastConfidence;

    private Detector(DetectSettings settings, List<TeamClass> teamClasses, List<Recogniser> models) {
        List<Recogniser> recognisers = new ArrayList<>(List.of(Recognisers.builtIn()));
        recognisers.addAll(models);
        teamClasses.forEach(team -> recognisers.addAll(team.recognisers()));
        vocabulary = new Vocabulary(teamClasses);
        judge = new Judge(vocabulary, recognisers.size() == 1 ? recognisers.get(0) : Recognisers.all(recognisers));
        leastConfidence = settings.minConfidence();
    }

    /** With the project's own classes and settings. */
    public static Detector of(Project project) {
        String model = project.detect().nerModel();
        return new Detector(
                project.detect(),
                TeamClass.allOf(project),
                model == null
                        ? List.of()
                        : List.of(Recognisers.ner(project.folder().resolve(model))));
    }

    public static Detector builtIn() {
        return new Detector(DetectSettings.DEFAULT, List.of(), List.of());
    }

    /** One profile for each field that holds values itself, and so for no struct, in the table's order. */
    public List<ColumnProfile> profile(ObservedDataset dataset, Sample sample, Instant now) {
        List<Column> columns = dataset.schema().columns();
        Map<List<String>, Subject> subjects = subjects(dataset.name().table(), columns, sample);
        return columns.parallelStream()
                .filter(column -> sample.columns().containsKey(column.path())
                        || column.field().type().holdsValues())
                .map(column -> {
                    Subject subject = requireNonNull(subjects.get(outerPath(column)));
                    Values values = sample.columns().getOrDefault(column.path(), new Values(List.of(), 0, 0));
                    List<Detection> classes = classes(column, subject, values.texts());
                    int sampled = values.texts().size();
                    int all = sampled + values.nulls();
                    return new ColumnProfile(
                            dataset.name(),
                            dataset.tableId(),
                            column.path(),
                            column.id(),
                            ColumnProfile.OWN,
                            now,
                            classes,
                            classes.stream().anyMatch(found -> QUASI_IDENTIFIERS.contains(found.valueClass()))
                                    || judge.isQuasiIdentifier(column.path().last(), subject),
                            sampled,
                            all == 0 ? null : rounded((double) values.nulls() / all),
                            sampled == 0 ? null : rounded((double) new HashSet<>(values.texts()).size() / sampled));
                })
                .toList();
    }

    /** The subject of the table, under the empty path, and that of each field with fields inside. */
    private Map<List<String>, Subject> subjects(String table, List<Column> columns, Sample sample) {
        boolean namesPeople = sample.columns().entrySet().stream()
                .anyMatch(column -> column.getKey().parts().size() == 1
                        && judge.namesRowsAsPeople(
                                column.getKey().last(), table, column.getValue().texts()));
        Map<List<String>, List<String>> members = new LinkedHashMap<>();
        columns.forEach(column -> members.computeIfAbsent(outerPath(column), unused -> new ArrayList<>())
                .add(column.path().last()));
        Map<List<String>, Subject> subjects = new HashMap<>();
        members.forEach((path, names) -> {
            int known = path.size() - 1;
            // A map's key and value are steps of a path, and no fields.
            while (known > 0 && !subjects.containsKey(path.subList(0, known))) {
                known--;
            }
            subjects.put(
                    path,
                    path.isEmpty()
                            ? Subject.ofTable(table, names, namesPeople, vocabulary)
                            : requireNonNull(subjects.get(path.subList(0, known)))
                                    .inner(path.get(known), names, vocabulary));
        });
        return subjects;
    }

    private List<Detection> classes(Column column, Subject subject, List<String> texts) {
        String name = column.path().last();
        Form form = Form.of(column.field().type());
        List<Detection> found = new ArrayList<>();
        if (form == Form.TEXT) {
            JsonValues json = new JsonValues(texts);
            found.addAll(judge.judge(name, subject, form, json.root.texts));
            judgeMembers(name, json.root, subject, texts.size(), found);
            judge.judge("", subject, form, json.keys).stream()
                    .filter(each -> !Judge.TRAITS.contains(each.valueClass()))
                    .forEach(each ->
                            found.add(inJson(each, "In the keys of its JSON: ", json.keys.size(), texts.size())));
        } else {
            found.addAll(judge.judge(name, subject, form, texts));
        }
        return strongestOfEachClass(found);
    }

    private void judgeMembers(String name, JsonValues.Key key, Subject outer, int rows, List<Detection> found) {
        if (key.members.isEmpty()) {
            return;
        }
        Subject subject = outer.inner(name, key.members.keySet(), vocabulary);
        key.members.forEach((memberName, member) -> {
            if (!member.texts.isEmpty()) {
                judge.judge(memberName, subject, Form.TEXT, member.texts)
                        .forEach(each -> found.add(inJson(each, "Under a JSON key: ", member.texts.size(), rows)));
            }
            judgeMembers(memberName, member, subject, rows, found);
        });
    }

    private static Detection inJson(Detection found, String where, int values, int rows) {
        String reason = where
                + Character.toLowerCase(found.reason().charAt(0))
                + found.reason().substring(1);
        return new Detection(
                found.valueClass(),
                found.level(),
                found.confidence(),
                found.share() == null ? null : Math.min(1, found.share() * values / rows),
                reason);
    }

    private List<Detection> strongestOfEachClass(List<Detection> found) {
        Map<String, Detection> strongest = new HashMap<>();
        found.stream()
                .map(each -> new Detection(
                        each.valueClass(),
                        each.level(),
                        Math.round(each.confidence() * 100) / 100.0,
                        each.share() == null ? null : rounded(each.share()),
                        each.reason()))
                .filter(each -> each.confidence() >= leastConfidence)
                .sorted(Comparator.comparing(Detection::level)
                        .thenComparing(Detection::confidence)
                        .reversed())
                .forEach(each -> strongest.putIfAbsent(each.valueClass(), each));
        return strongest.values().stream()
                .sorted(Detection.MOST_CONFIDENT_FIRST)
                .toList();
    }

    private static List<String> outerPath(Column column) {
        return column.path().parts().subList(0, column.path().parts().size() - 1);
    }

    private static double rounded(double share) {
        return Math.round(share * 100_000) / 100_000.0;
    }
}
