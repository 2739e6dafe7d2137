package dev.cadastre.core.eval;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.model.Reply;
import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.report.TextTable;
import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An evaluation for people. */
public final class EvalText {
    private static final int MOST_NAMED = 50;

    private final List<String> lines = new ArrayList<>();

    private EvalText() {}

    public static List<String> of(Evaluation evaluation, List<TrackRecord> reviews) {
        EvalText text = new EvalText();
        text.lines.add("Measured on " + Words.count(evaluation.trials().size(), "reviewed column")
                + ", with each one's entry and comment hidden, and no classification taken from lineage.");
        evaluation.scores().forEach(text::score);
        if (evaluation.model() != null) {
            text.answers(evaluation);
        }
        if (!reviews.isEmpty()) {
            text.reviews(reviews);
        }
        return text.lines;
    }

    private void score(Score score) {
        lines.add("");
        lines.add(score.judge() + (score.findsOnly() ? " (none is right for public and internal)" : ""));
        List<String> heading = new ArrayList<>(List.of("Reviewed \\ said"));
        heading.addAll(score.row(Classification.PUBLIC).keySet());
        heading.add("Recall");
        List<List<String>> rows = new ArrayList<>(List.of(heading));
        for (Classification level : Classification.values()) {
            List<String> row = new ArrayList<>(List.of(level.toString()));
            score.row(level).values().forEach(count -> row.add(Words.number(count)));
            row.add(score.recall(level).toString());
            rows.add(row);
        }
        TextTable.lines(rows, true).forEach(line -> lines.add("  " + line));
        named("Under-protected", score.underProtected());
        named("Over-protected", score.overProtected());
    }

    private void named(String title, List<Score.Verdict> verdicts) {
        lines.add("  " + title + ": " + Words.number(verdicts.size()));
        verdicts.stream()
                .limit(MOST_NAMED)
                .forEach(verdict -> lines.add(
                        "    " + verdict.column() + " is " + verdict.reviewed() + ", said " + verdict.saidText()));
        if (verdicts.size() > MOST_NAMED) {
            lines.add("    and " + Words.number(verdicts.size() - MOST_NAMED) + " more, which --format json lists");
        }
    }

    private void answers(Evaluation evaluation) {
        lines.add("");
        lines.add("Answers of " + evaluation.model());
        lines.add("  Refused: " + evaluation.refusals() + ". Asked for a person: " + evaluation.abstentions()
                + ". In conflict with the detector: " + evaluation.conflicts() + ".");
        if (!evaluation.described().isEmpty()) {
            lines.add(
                    "  Word overlap with " + Words.count(evaluation.described().size(), "reviewed description") + ": "
                            + figure(evaluation.overlap()) + ". The bare names score "
                            + figure(evaluation.overlapOfNames()) + ".");
            lines.add("  Overlap cannot show that a description is true. --format json has each beside its reference.");
        }
        if (!evaluation.helpedByLineage().isEmpty()) {
            lines.add("  It saw reviewed descriptions from upstream for " + Words.list(evaluation.helpedByLineage(), 10)
                    + ".");
        }
        long recorded = evaluation.replies().filter(Reply::recorded).count();
        if (recorded > 0) {
            lines.add("  " + Words.count(recorded, "answer") + " came from the recording.");
        }
    }

    private void reviews(List<TrackRecord> reviews) {
        lines.add("");
        lines.add("Proposals, and how many of those decided were accepted as they stood");
        List<List<String>> rows = new ArrayList<>(List.of(List.of(
                "Namespace",
                "Model",
                "Proposals",
                "Descriptions",
                "Edit distance",
                "Classifications",
                "Abstained",
                "Conflicts")));
        for (TrackRecord record : reviews) {
            rows.add(List.of(
                    record.namespace(),
                    Objects.toString(record.model(), Score.NONE),
                    Words.number(record.proposals().size()),
                    record.decided(Decision.Part.DESCRIPTION, Decision.Verdict.APPROVED)
                            .toString(),
                    figure(record.editDistance()),
                    record.decided(Decision.Part.CLASSIFICATION, Decision.Verdict.APPROVED)
                            .toString(),
                    record.abstentions().toString(),
                    record.conflicts().toString()));
        }
        TextTable.lines(rows, false).forEach(line -> lines.add("  " + line));
    }

    private static String figure(@Nullable Double number) {
        return number == null ? "-" : String.format(Locale.ROOT, "%.2f", number);
    }
}
