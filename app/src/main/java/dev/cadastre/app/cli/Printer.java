package dev.cadastre.app.cli;

import dev.cadastre.core.check.CheckReport;
import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.report.GithubReport;
import dev.cadastre.core.report.JsonReport;
import dev.cadastre.core.report.JunitReport;
import dev.cadastre.core.report.MarkdownReport;
import dev.cadastre.core.report.SarifReport;
import dev.cadastre.core.report.Summary;
import dev.cadastre.core.report.TextReport;
import dev.cadastre.core.report.TextTable;
import dev.cadastre.core.text.Json;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Prints findings, with paths that lead to the project's files from where their reader stands. */
record Printer(Shell shell, Path projectFolder, ReportOptions.Format format, int limit) {
    static Printer text(Shell shell, Path projectFolder) {
        return new Printer(shell, projectFolder, ReportOptions.Format.TEXT, TextReport.USUAL_LIMIT);
    }

    /** Prints a report and gives its exit status. The noun is what was checked. */
    int report(CheckReport report, String noun) {
        PrintWriter out = shell.out();
        switch (format) {
            case TEXT -> {
                TextReport text = textReport();
                text.findings(report.findings(), limit);
                if (!report.written().isEmpty()) {
                    shell.print(Summary.WRITTEN_TITLE);
                    TextTable.lines(Summary.writtenRows(report, limit), false)
                            .forEach(line -> shell.print("  " + line));
                    out.println();
                }
                Summary.lines(report, noun).forEach(shell::print);
                if (!report.coverage().isEmpty()) {
                    out.println();
                    text.coverage(report.coverage());
                }
            }
            case JSON -> Json.print(JsonReport.of(report), out);
            case SARIF -> Json.print(SarifReport.of(report, prefixInRepository(), Cli.version()), out);
            case JUNIT -> JunitReport.print(report, prefixInRepository(), out);
            case GITHUB -> GithubReport.print(report, prefixInRepository(), out);
            case MARKDOWN -> MarkdownReport.print(report, prefixInRepository(), limit, out);
        }
        if (!report.complete()) {
            explainIncomplete(report.findings());
        }
        return Exit.of(report.complete(), report.findings());
    }

    void findings(List<Finding> findings) {
        textReport().findings(findings, limit);
    }

    /** Standard output often goes to a file, so the cause of status 2 also goes where a CI log shows it. */
    void explainIncomplete(List<Finding> findings) {
        if (format == ReportOptions.Format.TEXT && shell.showProgress()) {
            return;
        }
        findings.stream()
                .filter(finding -> finding.code() == Code.SOURCE_UNREADABLE)
                .findFirst()
                .ifPresentOrElse(
                        finding -> shell.printError(finding.message(), finding.remedy()),
                        () -> findings.stream()
                                .filter(finding -> Project.FILE_NAMES.contains(
                                        finding.place().file()))
                                .findFirst()
                                .ifPresent(finding -> shell.printError(
                                        finding.place() + ": " + finding.message(), finding.remedy())));
    }

    /** A project's file, as it is reached from the working folder. */
    String path(String file) {
        return prefixFrom(shell.workingFolder()) + file;
    }

    /** The way from the root of the git repository to the project. */
    String prefixInRepository() {
        return prefixFrom(repositoryRoot());
    }

    private TextReport textReport() {
        return new TextReport(shell.out(), shell.style(), path(""));
    }

    private Path repositoryRoot() {
        for (Path folder = projectFolder; folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve(".git"))) {
                return folder;
            }
        }
        return projectFolder;
    }

    private String prefixFrom(Path folder) {
        return projectFolder.startsWith(folder) && !projectFolder.equals(folder) && folder.getParent() != null
                ? folder.relativize(projectFolder).toString().replace('\\', '/') + "/"
                : "";
    }
}
