package dev.cadastre.core.pseudonym;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.estate.Estate;
import dev.cadastre.core.estate.Selection;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Identity;
import dev.cadastre.core.governance.TableFile;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.lineage.Lineage;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.propagation.FlowSurvey;
import dev.cadastre.core.propagation.Reviews;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.core.source.Progress;
import dev.cadastre.core.support.Lazy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The findings about {@code resolves_through} in an estate's selection. */
public final class IdRules implements FlowSurvey.Rule {
    private final Estate estate;
    private final FlowSurvey flows;
    private final Identity matchBy;
    private final Supplier<Map<DatasetName, TableFile>> unselectedFiles = new Lazy<>(this::readUnselected);

    /** A column that surely takes an ID from another, outside the table that resolves it. */
    private record Copy(Carrier carrier, DatasetName resolver) {}

    public IdRules(Estate estate, FlowSurvey flows, Identity matchBy) {
        this.estate = estate;
        this.flows = flows;
        this.matchBy = matchBy;
    }

    @Override
    public List<Finding> check(Lineage lineage, Map<DatasetName, TableFile> files) {
        Scene scene = scene(lineage, files);
        if (scene == null) {
            return List.of();
        }
        List<Trail> trails = trails(scene);
        List<Finding> findings = new ArrayList<>(unresolved(scene, estate));
        trails.forEach(trail -> findings.addAll(withoutColumn(scene, trail.id())));
        copies(scene, trails).forEach(copy -> findings.addAll(undeclared(scene, copy)));
        return findings;
    }

    /** The columns that should declare an ID, with the table that resolves it. */
    public Map<ColumnRef, DatasetName> undeclared() {
        Scene scene = scene(flows.lineage(), flows.files());
        return scene == null
                ? Map.of()
                : copies(scene, trails(scene)).stream()
                        .collect(Collectors.toMap(copy -> copy.carrier().column(), Copy::resolver));
    }

    /** Null when there is nothing to follow. Any file may be the one that makes a table's column an ID. */
    private @Nullable Scene scene(Lineage lineage, Map<DatasetName, TableFile> files) {
        if (lineage.datasets().stream().noneMatch(estate::isInScope)
                && files.values().stream().noneMatch(Declaration::anyIn)) {
            return null;
        }
        Map<DatasetName, TableFile> all = new HashMap<>(unselectedFiles.get());
        all.putAll(files);
        if (all.values().stream().noneMatch(Declaration::anyIn)) {
            return null;
        }
        Set<DatasetName> withFile = estate.governance().layout().tables().keySet();
        Scene scene = new Scene(lineage, all, flows.tables(), withFile, matchBy);
        List<NamePattern> unseen = scene.declarations().unresolved().stream()
                .map(declaration -> NamePattern.parse(declaration.typed()))
                .distinct()
                .toList();
        if (unseen.isEmpty() || estate.selection().patterns().isEmpty()) {
            return scene;
        }
        // A resolving table may have no file, and lie outside the selection.
        Map<DatasetName, ObservedDataset> tables = new HashMap<>(flows.tables());
        tables.putAll(estate.lookAt(new Selection(unseen), Progress.SILENT).observed());
        return new Scene(lineage, all, tables, withFile, matchBy);
    }

    private Map<DatasetName, TableFile> readUnselected() {
        return estate.selection().patterns().isEmpty()
                ? Map.of()
                : Governance.load(
                                estate.governance().layout(),
                                name -> !flows.files().containsKey(name))
                        .files();
    }

    private static List<Trail> trails(Scene scene) {
        return scene.declarations().byResolver().keySet().stream()
                .map(resolver -> Tracer.downstream(scene, resolver))
                .toList();
    }

    /** A table that was not found may lie in a source that could not be read. */
    static List<Finding> unresolved(Scene scene, Estate estate) {
        return scene.declarations().unresolved().stream()
                .filter(declaration -> estate.isInScope(declaration.dataset()))
                .filter(declaration -> estate.failures().stream()
                        .noneMatch(failure ->
                                NamePattern.parse(declaration.typed()).matchesSource(failure.source())))
                .map(scene.declarations()::findingFor)
                .toList();
    }

    /** Once for each resolving table: in its own file, or where it has none at the first column that names it. */
    private List<Finding> withoutColumn(Scene scene, IdColumns id) {
        DatasetName resolver = id.resolver();
        if (!id.certain().isEmpty() || flows.isInDoubt(resolver)) {
            return List.of();
        }
        TableFile file = scene.files().get(resolver);
        Declaration first = scene.declarations().of(resolver).get(0);
        Finding finding = file == null
                ? first.finding(Code.ID_UNRESOLVED, id.problem(), id.remedy())
                : Finding.of(
                        Code.ID_UNRESOLVED, resolver, file.atLine(file.lines().columns()), id.problem(), id.remedy());
        return estate.isInScope(requireNonNull(finding.dataset()))
                ? List.of(finding.causedBy(resolver.toString()))
                : List.of();
    }

    /** A column can declare only one table, so it answers for the first ID that reaches it. */
    private Collection<Copy> copies(Scene scene, List<Trail> trails) {
        Map<ColumnRef, Copy> copies = new LinkedHashMap<>();
        for (Trail trail : trails) {
            for (Carrier carrier : trail.carriers()) {
                DatasetName dataset = carrier.column().dataset();
                Declaration own = scene.declarations().on(carrier.column());
                if (carrier.certain()
                        && carrier.basis() == Carrier.Basis.LINEAGE
                        && (own == null || own.clears())
                        && !dataset.equals(trail.resolver())
                        && estate.isInScope(dataset)) {
                    copies.putIfAbsent(carrier.column(), new Copy(carrier, trail.resolver()));
                }
            }
        }
        return copies.values();
    }

    /** A table without a review and a column without an entry have findings of their own. */
    private static List<Finding> undeclared(Scene scene, Copy copy) {
        ColumnRef column = copy.carrier().column();
        TableFile file = scene.files().get(column.dataset());
        Reviews.Review review = scene.reviews().of(column);
        ColumnEntry entry = review.entry();
        if (file == null || !file.isDescribed() || entry == null || entry.dropped()) {
            return List.of();
        }
        String declaration = "`resolves_through: " + copy.resolver() + "`";
        boolean denied = scene.declarations().isCleared(column);
        return List.of(Finding.of(
                        Code.ID_UNDECLARED,
                        file.dataset(),
                        file.atLine(entry.lines().resolvesThrough()),
                        review.path() + " carries the ID of " + copy.resolver()
                                + (denied ? ", though it says `none`: it " : " without declaring it: it ")
                                + copy.carrier().how() + ".",
                        (denied ? "Write " : "Add ")
                                + declaration
                                + (copy.carrier().computed()
                                        ? ", or `resolves_through: none` if its values no longer tell people apart."
                                        : ", or keep the ID out."))
                .about(review.path(), review.fieldId())
                .causedBy(copy.resolver().toString()));
    }
}
