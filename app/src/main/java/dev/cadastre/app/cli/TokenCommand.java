package dev.cadastre.app.cli;

import dev.cadastre.app.server.auth.Tokens;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.project.ServerRole;
import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.YamlText;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(description = "Make a bearer token for the server, and print it once.", sortOptions = false)
final class TokenCommand implements Callable<Integer> {
    @ParentCommand
    private Cli cli;

    @Parameters(paramLabel = "NAME", description = "Whose it is, such as spark-prod.")
    String name = "";

    @Option(
            names = "--role",
            required = true,
            split = ",",
            paramLabel = "ROLE",
            description = "reader, producer, steward or engine. May be repeated.")
    List<String> roles = new ArrayList<>();

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        boolean json = format.isJson();
        if (!name.matches("\\w[\\w.@-]{0,99}")) {
            throw new CadastreException(
                    ErrorCode.USAGE,
                    Words.excerpt(name) + " is not a token's name.",
                    "Use letters, digits, dots, dashes and underscores, as in spark-prod.");
        }
        List<String> granted = roles.stream()
                .map(role -> Words.spelling(Choices.of("--role", role, ServerRole.values())))
                .distinct()
                .toList();
        String token = Tokens.generate();
        String hash = Tokens.hash(token);
        String yaml = """
                auth:
                  tokens:
                    %s:
                      role: %s
                      sha256: "%s"
                """.formatted(YamlText.scalar(name), granted.size() == 1 ? granted.get(0) : granted, hash);
        Shell shell = cli.shell();
        if (json) {
            Json.print(
                    Json.object()
                            .with("name", name)
                            .with("roles", granted)
                            .with("token", token)
                            .with("sha256", hash)
                            .with("yaml", yaml),
                    shell.out());
        } else {
            shell.print("The token, which is shown only now:");
            shell.print(token);
            shell.print("");
            shell.print("Add this to " + Project.FILE + ". The hash is safe to commit.");
            yaml.lines().forEach(shell::print);
        }
        return Exit.CLEAN;
    }
}
