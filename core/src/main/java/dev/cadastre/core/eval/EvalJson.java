package dev.cadastre.core.eval;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.model.Answer;
import dev.cadastre.core.model.ModelVersion;
import dev.cadastre.core.model.Reply;
import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An evaluation for scripts, and for the file that records it. */
public final class EvalJson {
    private EvalJson() {}

    /** What a reviewer needs to judge the model by. It has no time in it, so the same result is the same file. */
    public static Map<String, Object> figures(Evaluation evaluation) {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("columns_measured", evaluation.trials().size());
        figures.put("warnings", evaluation.warnings());
        figures.put("scores", Json.array(evaluation.scores(), EvalJson::score));
        if (evaluation.model() != null) {
            figures.put("refused", evaluation.refusals().json());
            figures.put("abstained", evaluation.abstentions().json());
            figures.put("conflicts", evaluation.conflicts().json());
            figures.put(
                    "descriptions",
                    Json.object()
                            .with("compared", evaluation.described().size())
                            .with("word_overlap", evaluation.overlap())
                            .with("word_overlap_of_names", evaluation.overlapOfNames())
                            .with("helped_by_lineage", evaluation.helpedByLineage()));
        }
        return figures;
    }

    public static Json.Members of(Evaluation evaluation, List<TrackRecord> reviews, @Nullable String file) {
        ModelVersion model = evaluation.model();
        Json.Members json = Json.object()
                .with("complete", evaluation.isComplete())
                .with("measured", model == null ? null : model.json())
                .with("file", file);
        figures(evaluation).forEach(json::with);
        return json.with("answers", Json.array(model == null ? List.<Trial>of() : evaluation.trials(), EvalJson::trial))
                .with("reviews", Json.array(reviews, EvalJson::review))
                .with("findings", JsonReport.findings(evaluation.obstacles()));
    }

    private static Object score(Score score) {
        Json.Members confusion = Json.object();
        Json.Members recall = Json.object();
        for (Classification level : Classification.values()) {
            confusion.with(level.toString(), score.row(level));
            recall.with(level.toString(), score.recall(level).json());
        }
        return Json.object()
                .with("judge", score.judge())
                .with("confusion", confusion)
                .with("recall", recall)
                .with("under_protected", Json.array(score.underProtected(), EvalJson::verdict))
                .with("over_protected", Json.array(score.overProtected(), EvalJson::verdict));
    }

    private static Object verdict(Score.Verdict verdict) {
        return column(verdict.column()).with("reviewed", verdict.reviewed()).with("said", verdict.said());
    }

    private static Object trial(Trial trial) {
        Answer answer = trial.answer();
        Reply reply = requireNonNull(trial.reply());
        return column(trial.column())
                .with("state", reply.state())
                .with("problem", answer == null ? reply.problem() : null)
                .with("classification", answer == null ? null : answer.classification())
                .with("description", answer == null ? null : answer.description())
                .with("reference", trial.evidence().subject().description())
                .with("word_overlap", trial.overlap());
    }

    private static Object review(TrackRecord record) {
        ModelVersion model = record.model();
        Json.Members json = Json.object()
                .with("namespace", record.namespace())
                .with("model", model == null ? null : model.json())
                .with("proposals", record.proposals().size());
        for (Decision.Part part : Decision.Part.values()) {
            Json.Members verdicts = Json.object();
            for (Decision.Verdict verdict : Decision.Verdict.values()) {
                verdicts.with(
                        Words.spelling(verdict), record.decided(part, verdict).json());
            }
            json.with(Words.spelling(part), verdicts);
        }
        return json.with("edit_distance", record.editDistance())
                .with("abstained", record.abstentions().json())
                .with("conflicts", record.conflicts().json());
    }

    private static Json.Members column(ColumnRef column) {
        return Json.object().with("dataset", column.dataset()).with("column", column.columnText());
    }
}
