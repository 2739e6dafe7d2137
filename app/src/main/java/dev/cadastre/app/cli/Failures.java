package dev.cadastre.app.cli;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.project.InvalidProjectException;
import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.nio.file.InvalidPathException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Reports what stopped a command: a cause and a remedy on standard error, and as JSON where that was asked for. */
record Failures(Shell shell, boolean json)
        implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
    private static final String DEBUG = "CADASTRE_DEBUG";

    static boolean asksForJson(String... arguments) {
        List<String> all = Stream.of(arguments)
                .map(argument -> argument.toLowerCase(Locale.ROOT))
                .toList();
        return all.contains("--format=json") || Collections.indexOfSubList(all, List.of("--format", "json")) >= 0;
    }

    @Override
    public int handleParseException(CommandLine.ParameterException failure, String[] arguments) {
        return report(Usage.of(failure));
    }

    @Override
    public int handleExecutionException(Exception failure, CommandLine command, CommandLine.ParseResult parsed) {
        return report(failure);
    }

    int report(Throwable thrown) {
        CadastreException failure = explain(thrown);
        printResult(failure);
        shell.printError(failure.problem(), failure.remedy());
        if (shell.environment().containsKey(DEBUG)) {
            thrown.printStackTrace(shell.err());
        }
        return Exit.UNFINISHED;
    }

    /** The part on standard output. */
    void printResult(CadastreException failure) {
        if (json) {
            List<Finding> findings =
                    failure instanceof InvalidProjectException invalid ? invalid.findings() : List.of();
            Json.print(
                    Json.object()
                            .with("complete", false)
                            .with("findings", JsonReport.findings(findings))
                            .with("error", json(failure)),
                    shell.out());
        }
    }

    /** For a failure that does not end the command. */
    CadastreException explainAndTrace(Throwable thrown) {
        if (shell.environment().containsKey(DEBUG)) {
            thrown.printStackTrace(shell.err());
        }
        return explain(thrown);
    }

    static Json.Members json(CadastreException failure) {
        return Json.object()
                .with("code", failure.code())
                .with("party", failure.code().party())
                .with("message", failure.problem())
                .with("remedy", failure.remedy());
    }

    static CadastreException explain(Throwable thrown) {
        if (thrown instanceof CadastreException failure) {
            return failure;
        }
        if (thrown instanceof CommandLine.ExecutionException && thrown.getCause() != null) {
            return explain(thrown.getCause());
        }
        if (thrown instanceof InvalidPathException path) {
            return new CadastreException(
                    ErrorCode.USAGE,
                    Words.excerpt(path.getInput()) + " is not a path: " + path.getReason() + ".",
                    "Correct it.");
        }
        if (thrown instanceof OutOfMemoryError) {
            return new CadastreException(
                    ErrorCode.INTERNAL,
                    "Cadastre ran out of memory.",
                    "Give it more, as with CADASTRE_JAVA_OPTS=-Xmx4g, or name fewer datasets.");
        }
        // A stray message could hold a secret, so only the class is named.
        return new CadastreException(
                ErrorCode.INTERNAL,
                "Cadastre failed with an unexpected " + thrown.getClass().getSimpleName() + ".",
                "This is a bug. Run the command again with " + DEBUG + "=1, and report what it prints.");
    }
}
