package dev.cadastre.core.run;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.pipeline.Pipeline;
import dev.cadastre.core.sql.Dialect;
import dev.cadastre.core.sql.Literals;
import dev.cadastre.core.sql.SqlStatement;
import dev.cadastre.core.text.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which statements can be run. */
final class Statements {
    private static final Pattern CREATE = Pattern.compile(
            "\\W*CREATE\\s+(OR\\s+REPLACE\\s+)?TABLE\\b(\\s+IF\\s+NOT\\s+EXISTS\\b)?", Pattern.CASE_INSENSITIVE);

    private Statements() {}

    static Step.Action actionOf(Pipeline pipeline) {
        if (pipeline.dialect() != Dialect.DUCKDB) {
            throw refused(
                    pipeline,
                    "It is in the " + Words.spelling(pipeline.dialect())
                            + " dialect, and `run` executes only DuckDB's.",
                    "Run it on its own engine, and name the other pipelines here.");
        }
        SqlStatement.Problem problem = pipeline.statement().problem();
        if (problem != null) {
            throw new CadastreException(
                    ErrorCode.FILE_INVALID,
                    pipeline.place().atLine(problem.line()) + ": " + problem.message(),
                    "Correct the statement.");
        }
        if (pipeline.statement().namesColumnsByRows()) {
            throw refused(
                    pipeline,
                    "Its PIVOT would make names of the values in rows, and names are stored and shown.",
                    "List the values, as in ON year IN (2025, 2026).");
        }
        return switch (pipeline.statement().kind()) {
            case CREATE_TABLE -> creation(pipeline);
            case INSERT -> Step.Action.APPEND;
            case MERGE, UPDATE, DELETE -> Step.Action.CHANGE;
            default -> throw unsupported(pipeline);
        };
    }

    static CadastreException refused(Pipeline pipeline, String problem, String remedy) {
        return new CadastreException(ErrorCode.FILE_INVALID, pipeline.place() + ": " + problem, remedy);
    }

    private static Step.Action creation(Pipeline pipeline) {
        // Blanking takes out the comments.
        Matcher opening = CREATE.matcher(Literals.blank(pipeline.text(), pipeline.dialect()));
        if (!opening.lookingAt()) {
            throw unsupported(pipeline);
        }
        if (opening.group(1) != null) {
            return Step.Action.REPLACE;
        }
        return opening.group(2) == null ? Step.Action.CREATE : Step.Action.CREATE_IF_MISSING;
    }

    private static CadastreException unsupported(Pipeline pipeline) {
        return refused(
                pipeline,
                "`run` does not execute this kind of statement.",
                "Use CREATE [OR REPLACE] TABLE, INSERT INTO, MERGE, UPDATE or DELETE, or name the other pipelines.");
    }
}
