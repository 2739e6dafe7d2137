package dev.cadastre.core.review;

import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.ColumnEntry;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.proposal.Proposal;
import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.text.Json;
import java.util.List;
import java.util.TreeSet;

/** The queue and rulings as JSON. The fields are a public interface. */
public final class ReviewJson {
    private ReviewJson() {}

    public static Json.Members queue(List<Item> open, List<Finding> obstacles) {
        return Json.object()
                .with("complete", obstacles.isEmpty())
                .with("classifications", Json.array(with(open, Decision.Part.CLASSIFICATION), ReviewJson::item))
                .with("descriptions", Json.array(with(open, Decision.Part.DESCRIPTION), ReviewJson::item))
                .with("findings", JsonReport.findings(obstacles));
    }

    /** The items in which that part waits, be it proposed or left to a person. */
    public static List<Item> with(List<Item> open, Decision.Part part) {
        return open.stream()
                .filter(item -> item.proposes(part) || item.needsPerson(part))
                .toList();
    }

    public static Json.Members item(Item item) {
        Proposal draft = item.proposal();
        Proposal.Answerer model = draft == null ? null : draft.model();
        ColumnEntry entry = item.subject().entry();
        ColumnRef copyOf = item.copyOf();
        return name(item)
                .with("version", item.version())
                .with("owner", item.owner())
                .with(
                        "type",
                        item.subject().column() == null ? null : item.subject().type())
                .with("declared", entry != null && entry.isReviewed() ? entry.classification() : null)
                .with("classification", item.classification())
                .with("description", item.description())
                .with("provenance", item.description() == null ? null : item.provenance())
                .with("pending", item.isPending())
                .with("conflict", item.conflict())
                .with("stale", item.stale())
                .with(
                        "copy_of",
                        copyOf == null
                                ? null
                                : Json.object()
                                        .with("dataset", copyOf.dataset())
                                        .with("column", copyOf.column()))
                .with("evidence", item.evidence())
                .with(
                        "model",
                        model == null
                                ? null
                                : Json.object()
                                        .with("name", model.name())
                                        .with("revision", model.revision())
                                        .with("confidence", model.confidence())
                                        .with("needs_human", model.abstained()));
    }

    public static Json.Members rulings(Rulings rulings) {
        return Json.object()
                .with(
                        "decisions",
                        Json.array(
                                rulings.all(),
                                ruling -> name(ruling.item())
                                        .with("action", ruling.action())
                                        .with("parts", new TreeSet<>(ruling.parts()))))
                .with("files", Json.array(rulings.files(), Rulings.ChangedFile::path));
    }

    private static Json.Members name(Item item) {
        return Json.object()
                .with("dataset", item.subject().dataset())
                .with("column", item.subject().path());
    }
}
