package dev.cadastre.core.alerts;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines of a message, before they are escaped. */
final class Wording {
    private static final int MOST_LINES = 8;
    private static final int MOST_NAMES = 8;

    private Wording() {}

    static List<String> incident(Notice notice) {
        List<String> lines = new ArrayList<>(List.of(headline(notice)));
        if (notice.first().kind() == Problem.Kind.SOURCE) {
            if (notice.event() == Notice.Event.BROKEN) {
                lines.add(notice.first().detail());
            }
            return lines;
        }
        boolean broken = notice.event() == Notice.Event.BROKEN;
        List<Tracked> ended = notice.problems().equals(notice.remaining()) ? List.of() : notice.problems();
        List<Problem> own = problems(ended).filter(Problem::isRoot).toList();
        List<Problem> affected =
                problems(ended).filter(problem -> !problem.isRoot()).toList();
        lines.addAll(bullets(own, problem -> problem.rule() + (broken ? ": " + problem.detail() : "")));
        if (own.isEmpty() && !notice.trouble().isEmpty()) {
            lines.add(notice.trouble());
        }
        if (!affected.isEmpty()) {
            List<Problem> tables = oneEach(affected);
            lines.add((broken ? "It affects " : "This ends the alert for ") + Words.count(tables.size(), "table")
                    + " downstream, of "
                    + Words.list(
                            tables.stream()
                                    .map(problem -> team(problem.owner().team()))
                                    .distinct()
                                    .toList(),
                            MOST_NAMES)
                    + ":");
            lines.addAll(bullets(tables, problem -> table(problem) + (broken ? ": " + problem.detail() : "")));
        }
        if (!notice.remaining().isEmpty()) {
            lines.add("Still broken: "
                    + Words.list(
                            problems(notice.remaining())
                                    .map(problem -> problem.isRoot() ? problem.rule() : problem.name())
                                    .distinct()
                                    .toList(),
                            MOST_NAMES)
                    + ".");
        }
        if (notice.remaining().stream().anyMatch(tracked -> tracked.phase() == Tracked.Phase.CATCHING_UP)) {
            lines.add("The owners of tables that do not catch up will be told.");
        }
        if (broken && notice.problems().stream().anyMatch(Tracked::isFlapping)) {
            lines.add("It keeps breaking, so the next message comes only after a lasting recovery.");
        }
        return lines;
    }

    static List<String> digest(List<Notice> notices) {
        String what = switch (notices.get(0).event()) {
            case BROKEN -> " have begun:";
            case RECOVERED -> " have recovered:";
            case WITHDRAWN -> " are closed without a recovery:";
        };
        List<String> lines = new ArrayList<>(List.of(Words.count(notices.size(), "incident") + what));
        lines.addAll(bullets(notices, notice -> {
            long downstream = problems(notice.problems())
                    .map(Problem::name)
                    .distinct()
                    .filter(name -> !name.equals(notice.first().subject()))
                    .count();
            return (headline(notice) + (downstream == 0 ? "" : " " + Words.count(downstream, "table") + " downstream.")
                            + " " + notice.first().detail())
                    .strip();
        }));
        lines.add("`cadastre monitor` lists all that is broken now.");
        return lines;
    }

    static List<String> findings(List<Notice> notices) {
        List<Problem> all =
                notices.stream().flatMap(notice -> problems(notice.problems())).toList();
        boolean broken = notices.get(0).event() == Notice.Event.BROKEN;
        List<String> lines = new ArrayList<>(List.of(
                broken
                        ? "The check has " + Words.count(all.size(), "new finding") + ":"
                        : "The check no longer reports " + Words.count(all.size(), "finding") + ":"));
        lines.addAll(bullets(
                all, problem -> table(problem) + " " + problem.rule() + (broken ? ": " + problem.detail() : "")));
        if (broken) {
            lines.add("`cadastre check --observed` gives each one's place and remedy.");
        }
        return lines;
    }

    private static String headline(Notice notice) {
        Problem first = notice.first();
        String subject = first.subject() + " (" + team(first.owner().causeTeam()) + ")";
        if (first.kind() == Problem.Kind.SOURCE) {
            return "The source " + subject
                    + (notice.event() == Notice.Event.BROKEN
                            ? " cannot be read, in whole or in part, so promises there go untested."
                            : " can be read again.");
        }
        long own = problems(notice.problems()).filter(Problem::isRoot).count();
        return switch (notice.event()) {
            case BROKEN ->
                own == 0
                        ? "Broken: promises downstream of " + subject + ", which is the furthest cause."
                        : "Broken: " + Words.count(own, "promise") + " of " + subject + ".";
            case RECOVERED ->
                own == 0
                        ? "Recovered: " + subject + " no longer holds these tables back."
                        : "Recovered: " + Words.count(own, "promise") + " of " + subject + ".";
            case WITHDRAWN ->
                "Closed without a recovery: the promise or the table is gone, " + (own == 0 ? "downstream of " : "for ")
                        + subject + ".";
        };
    }

    private static <T> List<String> bullets(List<T> items, Function<T, String> line) {
        List<String> lines = new ArrayList<>();
        items.stream().limit(MOST_LINES).forEach(item -> lines.add("• " + line.apply(item)));
        if (items.size() > MOST_LINES) {
            lines.add("• and " + Words.number(items.size() - MOST_LINES) + " more");
        }
        return lines;
    }

    private static List<Problem> oneEach(List<Problem> problems) {
        Map<String, Problem> byTable = new LinkedHashMap<>();
        problems.forEach(problem -> byTable.putIfAbsent(problem.name(), problem));
        return List.copyOf(byTable.values());
    }

    private static Stream<Problem> problems(List<Tracked> tracked) {
        return tracked.stream().map(Tracked::problem);
    }

    private static String table(Problem problem) {
        return problem.dataset() == null
                ? problem.subject()
                : problem.name() + " (" + Words.spelling(problem.tier()) + ", "
                        + team(problem.owner().team()) + ")";
    }

    private static String team(@Nullable String team) {
        return requireNonNullElse(team, "no owner");
    }
}
