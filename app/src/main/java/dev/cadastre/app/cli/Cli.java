package dev.cadastre.app.cli;

import static java.util.Objects.requireNonNullElse;

import dev.cadastre.app.rows.Monitoring;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.inventory.Inventory;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.report.Style;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.source.SourceOpener;
import dev.cadastre.engines.files.FilesSource;
import dev.cadastre.sources.Sources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code cadastre} command: it finds the subcommand, and turns every failure into a message and a status. */
@Command(
        name = "cadastre",
        description = "A data catalog you can test.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nExit status: 0 clean, 1 findings of severity error, 2 could not run or could not finish.")
public final class Cli implements Callable<Integer> {
    private static final List<String> COMMANDS = List.of(
            "demo",
            "init",
            "validate",
            "check",
            "sync",
            "plan",
            "apply",
            "scan",
            "describe",
            "partitions",
            "history",
            "stale",
            "search",
            "drift",
            "sql",
            "run",
            "ingest",
            "events",
            "runs",
            "lineage",
            "impact",
            "detect",
            "draft",
            "review",
            "eval",
            "import",
            "monitor",
            "trust",
            "silence",
            "access",
            "export",
            "serve",
            "mcp",
            "token",
            "store",
            "doctor",
            "completion",
            "explain",
            "schema");

    private final Shell shell;

    @Option(
            names = "-C",
            paramLabel = "DIR",
            scope = CommandLine.ScopeType.INHERIT,
            description = "Run as if started in DIR. The project is the nearest folder upward with a cadastre.yaml.")
    private @Nullable String folder;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            description = "Show the version.")
    boolean showVersion;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec spec;

    private Cli(Shell shell) {
        this.shell = shell;
    }

    /** Runs one command, and gives its exit status. */
    public static int run(Shell shell, String... arguments) {
        Cli cli = new Cli(shell);
        CommandLine line = new CommandLine(cli);
        addCommands(line, List.of(arguments));
        line.setOut(shell.out())
                .setErr(shell.err())
                .setExpandAtFiles(false)
                .setAllowSubcommandsAsOptionParameters(true)
                .setUsageHelpWidth(100)
                .setTrimQuotes(false);
        line.setColorScheme(CommandLine.Help.defaultColorScheme(
                shell.style() == Style.COLOUR ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF));
        Failures failures = new Failures(shell, Failures.asksForJson(arguments));
        // Lambdas would keep picocli's interfaces out of the class archive, and each start would open every jar.
        line.setParameterExceptionHandler(failures).setExecutionExceptionHandler(failures);
        int status;
        try {
            status = line.execute(arguments);
        } catch (Error failure) {
            // Left to Java, it would end with status 1, which means findings.
            status = failures.report(failure);
        }
        if (shell.out().checkError()) {
            StandardOutput.reportFailure(shell);
            return Exit.UNFINISHED;
        }
        return status;
    }

    @Override
    public Integer call() {
        if (showVersion) {
            shell.print("cadastre " + version());
            return Exit.CLEAN;
        }
        spec.commandLine().usage(shell.err());
        return Exit.UNFINISHED;
    }

    /** Every command, to be described and not run. */
    static CommandLine.Model.CommandSpec model(Shell shell) {
        return model(shell, List.of());
    }

    /** The commands that these words could mean. */
    static CommandLine.Model.CommandSpec model(Shell shell, List<String> words) {
        CommandLine line = new CommandLine(new Cli(shell));
        addCommands(line, words);
        return line.getCommandSpec();
    }

    /** Reading a command's annotations takes time, so only those are read that could be meant. */
    private static void addCommands(CommandLine line, List<String> words) {
        List<String> named = COMMANDS.stream().filter(words::contains).toList();
        (named.isEmpty() ? COMMANDS : named).forEach(name -> line.addSubcommand(name, command(name)));
    }

    static String version() {
        return requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    Shell shell() {
        return shell;
    }

    /** Where paths on the command line start. */
    Path startFolder() {
        return (folder == null ? shell.workingFolder() : shell.workingFolder().resolve(folder)).normalize();
    }

    Path projectFolder() {
        return Project.locate(startFolder());
    }

    Inventory store(Project project) {
        return stores(project).inventory();
    }

    Stores stores(Project project) {
        return new Stores(project, shell.environment());
    }

    Monitoring monitoring(Project project, boolean useCache) {
        return monitoring(project, stores(project), shell, useCache);
    }

    static Monitoring monitoring(Project project, Stores stores, Shell shell, boolean useCache) {
        return new Monitoring(
                project,
                shell.environment(),
                opener(shell.environment(), useCache),
                stores::inventory,
                stores::events,
                stores::health,
                shell.clock());
    }

    Connections connect(Project project, boolean useCache) {
        return new Connections(project, opener(shell.environment(), useCache));
    }

    static SourceOpener opener(Map<String, String> environment, boolean useCache) {
        // A lambda, because a method reference would load the crawler for every project.
        return new Sources(environment, useCache, Map.of(SourceKind.FILES, source -> FilesSource.open(source)));
    }

    private static Object command(String name) {
        return switch (name) {
            case "demo" -> new DemoCommand();
            case "init" -> new InitCommand();
            case "validate" -> new ValidateCommand();
            case "check" -> new CheckCommand();
            case "sync" -> new SyncCommand();
            case "plan" -> new PlanCommand();
            case "apply" -> new ApplyCommand();
            case "scan" -> new ScanCommand();
            case "history" -> new HistoryCommand();
            case "stale" -> new StaleCommand();
            case "search" -> new SearchCommand();
            case "describe" -> new DescribeCommand();
            case "drift" -> new DriftCommand();
            case "partitions" -> new PartitionsCommand();
            case "sql" -> new SqlCommand();
            case "run" -> new RunCommand();
            case "ingest" -> new IngestCommand();
            case "events" -> new EventsCommand();
            case "runs" -> new RunsCommand();
            case "lineage" -> new LineageCommand();
            case "impact" -> new ImpactCommand();
            case "detect" -> new DetectCommand();
            case "draft" -> new DraftCommand();
            case "review" -> new ReviewCommand();
            case "eval" -> new EvalCommand();
            case "import" -> new ImportCommand();
            case "monitor" -> new MonitorCommand();
            case "trust" -> new TrustCommand();
            case "silence" -> new SilenceCommand();
            case "access" -> new AccessCommand();
            case "export" -> new ExportCommand();
            case "serve" -> new ServeCommand();
            case "mcp" -> new McpCommand();
            case "token" -> new TokenCommand();
            case "store" -> new StoreCommand();
            case "doctor" -> new DoctorCommand();
            case "completion" -> new CompletionCommand();
            case "explain" -> new ExplainCommand();
            case "schema" -> new SchemaCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}
