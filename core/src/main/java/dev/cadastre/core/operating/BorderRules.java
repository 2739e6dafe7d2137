package dev.cadastre.core.operating;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Place;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.Declared;
import dev.cadastre.core.governance.Release;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.propagation.PersonalData;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Personal data needs a stated reason to reach a customer-exportable table, or another residency. */
final class BorderRules {
    private static final int MOST_STEPS_SHOWN = 8;
    private static final String UNREVIEWED = "unreviewed";

    private final Scene scene;
    private final PersonalData personal;
    private final List<Finding> findings = new ArrayList<>();

    private BorderRules(Scene scene) {
        this.scene = scene;
        this.personal =
                new PersonalData(scene.propagation().get(), scene.declared().get());
    }

    static List<Finding> check(Scene scene) {
        List<DatasetName> bordered = scene.datasets(settings ->
                settings.promises().exportable() || settings.promises().residency() != null);
        if (bordered.isEmpty()) {
            return List.of();
        }
        BorderRules rules = new BorderRules(scene);
        bordered.forEach(rules::checkTable);
        return rules.findings;
    }

    private void checkTable(DatasetName dataset) {
        String residency = residencyOf(dataset);
        for (PersonalData.Holder holder : personal.in(dataset)) {
            if (scene.settingsOf(dataset).promises().exportable()
                    && holder.releases().stream().noneMatch(Release::exported)) {
                exported(holder);
            }
            if (residency != null) {
                crossed(holder, residency);
            }
        }
    }

    private void exported(PersonalData.Holder holder) {
        Classification level = holder.level();
        String holds = level == null
                ? " is not reviewed, so it counts as sensitive."
                : holder.proof() == null
                        ? " is " + level + "."
                        : " receives " + level + " data: " + holder.proof() + ".";
        add(
                Code.PERSONAL_DATA_EXPORTED,
                holder,
                "The table is customer-exportable, and " + holder.column().columnText() + holds,
                "exported: {because: TEXT}",
                level == null ? UNREVIEWED : level.toString());
    }

    /** Tables without a residency are looked through, so a crossing is reported where the data first arrives. */
    private void crossed(PersonalData.Holder holder, String residency) {
        Set<String> met = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        met.add(residency);
        for (PersonalData.Route route : personal.routesTo(holder.column(), dataset -> residencyOf(dataset) != null)) {
            String origin = requireNonNull(residencyOf(route.origin().dataset()));
            if (met.add(origin)
                    && holder.releases().stream().noneMatch(release -> release.allowsTransfer(origin, residency))) {
                add(
                        Code.RESIDENCY_CROSSED,
                        holder,
                        "The table's residency is " + residency + ", and "
                                + requireNonNullElse(holder.level(), UNREVIEWED) + " data "
                                + (route.estimated() ? "may flow" : "flows") + " into "
                                + holder.column().columnText()
                                + " from " + origin + ": " + proof(route.path()) + ".",
                        "transferred: {from: " + origin + ", to: " + residency + ", because: TEXT}",
                        (origin + " to " + residency + (holder.level() == null ? ", " + UNREVIEWED : ""))
                                .toLowerCase(Locale.ROOT));
            }
        }
    }

    private static String proof(List<ColumnRef> path) {
        int hidden = path.size() - MOST_STEPS_SHOWN;
        return path.get(0)
                + (hidden > 1 ? " -> (" + Words.number(hidden) + " more steps)" : "")
                + path.stream()
                        .skip(hidden > 1 ? hidden + 1 : 1)
                        .map(step -> " -> " + step)
                        .collect(Collectors.joining());
    }

    private @Nullable String residencyOf(DatasetName dataset) {
        Declared<String> residency = scene.settingsOf(dataset).promises().residency();
        return residency == null || scene.isInDoubt(dataset) ? null : residency.value();
    }

    private void add(Code code, PersonalData.Holder holder, String message, String reason, String cause) {
        String remedy = (holder.level() == null
                        ? "Classify the column. If it is personal, keep it out or give"
                        : "Keep that data out, or give the column")
                + " a reason: `" + reason + "`.";
        DatasetName dataset = holder.column().dataset();
        Place table = scene.placeOf(dataset);
        Place place = holder.entry() == null
                ? table
                : table.atLine(holder.entry().lines().entry());
        findings.add(Finding.of(code, dataset, place, message, remedy)
                .about(requireNonNull(holder.column().column()), holder.fieldId())
                .causedBy(cause));
    }
}
