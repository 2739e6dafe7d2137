package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.codeowners.CodeOwners;
import dev.cadastre.core.codeowners.Section;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Governance;
import dev.cadastre.core.governance.Layout;
import dev.cadastre.core.governance.Teams;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.text.AtomicFiles;
import dev.cadastre.core.text.FileErrors;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "codeowners",
        description = "Make a CODEOWNERS section, so that each team reviews its tables' files.",
        sortOptions = false)
final class ExportCodeownersCommand implements Callable<Integer> {
    @ParentCommand
    private ExportCommand parent;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description =
                    "Write or replace the section in FILE, and keep its other lines. Without it, print the section.")
    private @Nullable String output;

    @Option(names = "--check", description = "Write nothing, and exit with 1 if FILE is out of date.")
    private boolean check;

    @Option(
            names = "--org",
            paramLabel = "NAME",
            description = "A team without `codeowners` in teams.yaml is @NAME/TEAM.")
    private @Nullable String organisation;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        if (check && output == null) {
            throw new CadastreException(ErrorCode.USAGE, "--check needs a file to compare with.", "Add --output FILE.");
        }
        Cli cli = parent.cli();
        Shell shell = cli.shell();
        Section section = section(cli);
        CodeOwners owners = section.owners();
        boolean differed = output != null && update(cli.startFolder().resolve(output), section);
        if (json) {
            Json.print(json(owners, differed), shell.out());
        } else if (output == null) {
            section.lines().forEach(shell::print);
        } else if (!differed) {
            shell.print(output + " is up to date.");
        } else {
            shell.print(
                    check
                            ? output + " is out of date. Run this without --check, and commit it."
                            : "Wrote "
                                    + Words.count(
                                            owners.rules().stream()
                                                    .filter(rule ->
                                                            !rule.handles().isEmpty())
                                                    .count(),
                                            "rule")
                                    + " to " + output + ".");
        }
        if (!owners.withoutHandle().isEmpty()) {
            shell.printWarning(
                    "No reviewer is known for " + Words.list(owners.withoutHandle(), 10)
                            + ". Each owner must be a living team in governance/teams.yaml, with `codeowners` there or with --org here.");
        }
        return check && differed ? Exit.FINDINGS : Exit.CLEAN;
    }

    private Section section(Cli cli) {
        String name = organisation == null ? null : organisation.replaceAll("^@|/$", "");
        if (name != null && !Teams.isHandle("@" + name)) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    "--org " + Words.excerpt(name) + " is not the name of an organisation or group.",
                    "Write it as in its address, such as acme or acme/data.");
        }
        Project project = Project.open(cli.projectFolder());
        Governance governance = Governance.load(Layout.of(project), dataset -> true);
        // Passing over an invalid file would take its reviewers away.
        if (!governance.faults().isEmpty()) {
            Finding first = governance.faults().get(0);
            throw new CadastreException(
                    ErrorCode.FILE_INVALID,
                    first.place() + ": " + first.message(),
                    first.remedy() + " `cadastre validate` lists every fault.");
        }
        String prefix = Printer.text(cli.shell(), project.folder()).prefixInRepository();
        return new Section(prefix, CodeOwners.of(governance, requireNonNull(governance.teams()), prefix, name));
    }

    /** Whether the file was out of date. */
    private boolean update(Path file, Section section) {
        OutputFile.requirePlain(file, "Give --output a file's name, or leave it out to print the section.");
        byte[] before;
        try {
            before = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
        } catch (IOException failure) {
            throw FileErrors.cannot("read", file, failure);
        }
        byte[] after = section.placedIn(before, requireNonNull(output));
        boolean differs = !Arrays.equals(before, after);
        if (differs && !check) {
            AtomicFiles.write(file, after);
        }
        return differs;
    }

    private Json.Members json(CodeOwners owners, boolean differed) {
        return Json.object()
                .with("file", output)
                .with("written", differed && !check)
                .with("out_of_date", differed && check)
                .with(
                        "rules",
                        Json.array(
                                owners.rules(),
                                rule -> Json.object()
                                        .with("path", rule.path())
                                        .with("team", rule.team())
                                        .with("handles", rule.handles())))
                .with("without_handle", owners.withoutHandle().stream().toList());
    }
}
