package dev.cadastre.core.project;

import static dev.cadastre.core.shape.Containers.either;
import static dev.cadastre.core.shape.Containers.listOf;
import static dev.cadastre.core.shape.Containers.mapOf;
import static dev.cadastre.core.shape.Containers.oneOrMore;
import static dev.cadastre.core.shape.Scalars.choice;
import static dev.cadastre.core.shape.Scalars.text;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.finding.Code;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.finding.Severity;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.FileFormat;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Shape;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.shape.TagLimits;
import dev.cadastre.core.source.SourceKind;
import dev.cadastre.core.source.SourceSettings;
import dev.cadastre.core.yaml.Node;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of cadastre.yaml, and their reading. */
public final class ProjectFile {
    private static final List<String> DAYS = List.of("mon", "tue", "wed", "thu", "fri", "sat", "sun");

    private static final List<String> CONNECTION_KEYS = List.of("url", "user", "password", "token", "path");

    private static final Shape PATTERNS =
            oneOrMore(Scalars.parsed("a pattern", "Write it as crm.* or crm.\"old.orders\".", NamePattern::parse));

    private static final Struct PROPERTY_NAMES = new Struct()
            .optional("owner", text(), "The table property that holds the owner.")
            .optional("domain", text(), "The table property that holds the domain.")
            .where(ProjectFile::requireDistinctProperties);

    private static final Struct SOURCE = new Struct()
            .required(
                    "kind",
                    choice(SourceKind.values()),
                    "What the source is: iceberg, jdbc, files, schema-registry or dbt.")
            .optional("catalog", text(), "The catalog's name.")
            .optional("url", text(), "The address of a database or a schema registry.")
            .optional("user", text(), "The login's name.")
            .optional("password", text(), "The login's password, best as \"${VAR}\".")
            .optional("token", text(), "A schema registry's bearer token, best as \"${VAR}\".")
            .optional("path", text(), "The folder of a files source, local or in S3.")
            .optional(
                    "properties",
                    mapOf(either(text(), mapOf(either(text(), mapOf(text()))))),
                    "The source's own properties, such as an Iceberg catalog's type and uri.")
            .optional("include", PATTERNS, "Only the datasets that match one of these patterns.")
            .optional("exclude", PATTERNS, "Datasets to leave out.")
            .optional("aliases", listOf(LineageSettings.ALIAS), "How engines name this source in OpenLineage.")
            .optional("property_names", PROPERTY_NAMES, "Other names for the two properties that apply writes.")
            .optional("timeout", Scalars.duration(), "The longest wait for one answer.")
            .optional("concurrency", Scalars.whole(1, 256), "How many requests may be under way at once.")
            .refusing("Put it under properties.", "type", "uri", "warehouse", "credential")
            .where(ProjectFile::requireKeysOfKind);

    private static final Struct STORE = new Struct()
            .required("url", text(), "A JDBC URL for PostgreSQL or SQLite.")
            .optional("user", text(), "The login's name.")
            .optional("password", text(), "The login's password, best as \"${VAR}\".");

    private static final Struct WINDOW = new Struct()
            .required("from", Scalars.timeOfDay(), "When the window opens, as in \"22:00\".")
            .required("to", Scalars.timeOfDay(), "When it closes, as in \"04:00\".")
            .optional("timezone", Scalars.timeZone(), "The zone of both times; UTC by default.")
            .optional("days", oneOrMore(choice(DAYS.toArray(String[]::new))), "The days on which it opens.");

    private static final Struct APPLY = new Struct()
            .optional("max_tables", Scalars.whole(1, Integer.MAX_VALUE), "The most tables that one run changes.")
            .optional("window", WINDOW, "The hours in which apply may commit.");

    public static final FileFormat FORMAT = new FileFormat(
            "project",
            "Cadastre: cadastre.yaml",
            new Struct()
                    .required("sources", mapOf(SOURCE), "The catalogs to observe, each under its name.")
                    .optional("store", STORE, "Where scans are recorded; by default SQLite in .cadastre/.")
                    .optional("engine", EngineSettings.KEYS, "What handles the rows of Iceberg tables.")
                    .optional("rules", ruleLevels(), "A severity for each finding code.")
                    .optional("baseline", text(), "A file of accepted findings that every check uses.")
                    .optional("apply", APPLY, "Bounds on one run of apply.")
                    .optional("pipelines", LineageSettings.PIPELINES, "How the SQL under pipelines/ is read.")
                    .optional("lineage", LineageSettings.LINEAGE, "What is kept of OpenLineage events.")
                    .optional("serve", ServeSettings.SERVE, "What the server does by itself.")
                    .optional("auth", AuthSettings.AUTH, "Who may use the server.")
                    .optional("detect", DetectSettings.DETECT, "How personal data is looked for.")
                    .optional("model", ModelSettings.MODEL, "The OpenAI-compatible server that drafts descriptions.")
                    .optional("draft", DraftSettings.DRAFT, "Bounds on one run of draft.")
                    .optional("tiers", TierSettings.KEYS, "What every table of a tier promises.")
                    .optional("monitor", MonitorSettings.KEYS, "How promises are tested.")
                    .optional("alerts", AlertSettings.KEYS, "How teams hear of a broken promise.")
                    .optional(
                            "operating_model", OperatingSettings.KEYS, "The thresholds of the operating model's rules.")
                    .optional(TagLimits.KEY, TagLimits.SHAPE, "The values that a tag is limited to, under its key.")
                    .optional("imports", ImportSettings.KEYS, "How imports read what was declared elsewhere.")
                    .where(ProjectFile::requireSources)
                    .where(EngineSettings::requireKnownSources)
                    .where(LineageSettings::requireKnownSource));

    private ProjectFile() {}

    static Project bind(Path folder, Node.Mapping file, Faults faults) {
        if (!faults.isEmpty()) {
            throw new InvalidProjectException(
                    faults.findings().stream().sorted(Finding.ORDER).toList());
        }
        Map<String, SourceSettings> sources = new LinkedHashMap<>();
        Map<String, Integer> lines = new HashMap<>();
        for (Node.Entry entry : file.mapping("sources").entries()) {
            String name = entry.key().text();
            sources.put(name, source(name, (Node.Mapping) entry.value()));
            lines.put(name, entry.key().line());
        }
        return new Project(
                folder,
                sources,
                lines,
                rules(file.mapping("rules")),
                file.text("baseline"),
                limits(file.mapping("apply")),
                connectionKeys(file.mapping("store")),
                LineageSettings.bind(file),
                ServeSettings.bind(file),
                DetectSettings.bind(file),
                DraftSettings.bind(file),
                TierSettings.bind(file, faults),
                MonitorSettings.bind(file),
                AlertSettings.bind(file),
                OperatingSettings.bind(file),
                TagLimits.bind(file),
                ImportSettings.bind(file),
                EngineSettings.bind(file));
    }

    private static Struct ruleLevels() {
        Struct levels = new Struct();
        Shape level = choice("error", "warning", "off");
        for (Code code : Code.values()) {
            levels = code.canBeSilenced()
                    ? levels.optional(code.id(), level, "The severity of " + code + ".")
                    : levels.refusing("Remove it: this code is always an error.", code.id());
        }
        return levels;
    }

    private static void requireSources(Node.Mapping file, Faults faults) {
        Node.Entry sources = file.entry("sources");
        boolean spelledNull = sources != null
                && sources.value() instanceof Node.Scalar scalar
                && scalar.isBlank()
                && !scalar.text().isEmpty();
        if (spelledNull
                || (file.get("sources") instanceof Node.Mapping named
                        && named.entries().isEmpty())) {
            faults.add(file.lineOf("sources"), "There is no source, so nothing could be checked.", "Add one.");
        }
        Set<String> folders = new HashSet<>();
        Set<String> names = new HashSet<>();
        for (Node.Entry source : file.mapping("sources").entries()) {
            String name = source.key().text();
            if (source.value().isBlank()) {
                faults.add(source.key().line(), name + " has no settings.", "Indent its kind and properties below it.");
            }
            if (names.add(name) && !folders.add(name.toLowerCase(Locale.ROOT))) {
                faults.add(source.key().line(), name + " differs from another source only in case.", "Rename one.");
            }
        }
    }

    private static void requireKeysOfKind(Node.Mapping source, Faults faults) {
        SourceKind kind = Scalars.asChoice(source.text("kind"), SourceKind.values());
        if (kind == null) {
            return;
        }
        if (source.get(kind.requiredKey()) == null) {
            faults.add(
                    source.lineOf(kind.requiredKey()),
                    "A source of kind " + kind + " needs " + kind.requiredKey() + ".",
                    "Add it.");
        }
        for (String key : CONNECTION_KEYS) {
            if (source.entry(key) != null && !kind.takes(key)) {
                faults.add(
                        source.lineOf(key),
                        "A source of kind " + kind + " takes no " + key + ".",
                        "Remove it, or put it under properties.");
            }
        }
    }

    private static Map<String, String> connectionKeys(Node.Mapping mapping) {
        Map<String, String> given = new LinkedHashMap<>();
        for (String key : CONNECTION_KEYS) {
            if (mapping.get(key) instanceof Node.Scalar value) {
                given.put(key, value.text());
            }
        }
        return given;
    }

    private static void requireDistinctProperties(Node.Mapping names, Faults faults) {
        if (new HashSet<>(List.of("comment", ownerProperty(names), domainProperty(names))).size() < 3) {
            faults.add(
                    names.line(),
                    "The owner, the domain and the comment would share a property.",
                    "Give the owner and the domain a property each, other than comment.");
        }
    }

    private static SourceSettings source(String name, Node.Mapping source) {
        Map<String, String> properties = new LinkedHashMap<>();
        flatten("", source.mapping("properties"), properties);
        properties.putAll(connectionKeys(source));
        String timeout = source.text("timeout");
        return new SourceSettings(
                name,
                requireNonNull(Scalars.asChoice(source.text("kind"), SourceKind.values())),
                requireNonNullElse(source.text("catalog"), SourceSettings.DEFAULT_CATALOG),
                properties,
                texts(source.items("include")).map(NamePattern::parse).toList(),
                texts(source.items("exclude")).map(NamePattern::parse).toList(),
                ownerProperty(source.mapping("property_names")),
                domainProperty(source.mapping("property_names")),
                timeout == null ? SourceSettings.DEFAULT_TIMEOUT : Scalars.asDuration(timeout),
                requireNonNullElse(Scalars.asWhole(source.text("concurrency")), SourceSettings.DEFAULT_CONCURRENCY));
    }

    private static String ownerProperty(Node.Mapping names) {
        return requireNonNullElse(names.text("owner"), SourceSettings.DEFAULT_OWNER_PROPERTY);
    }

    private static String domainProperty(Node.Mapping names) {
        return requireNonNullElse(names.text("domain"), SourceSettings.DEFAULT_DOMAIN_PROPERTY);
    }

    private static void flatten(String prefix, Node.Mapping mapping, Map<String, String> properties) {
        for (Node.Entry entry : mapping.entries()) {
            String key = prefix + entry.key().text();
            if (entry.value() instanceof Node.Mapping nested) {
                flatten(key + ".", nested, properties);
            } else if (entry.value() instanceof Node.Scalar scalar && !(scalar.plain() && scalar.isBlank())) {
                properties.put(key, scalar.text());
            }
        }
    }

    private static RuleSettings rules(Node.Mapping rules) {
        Map<Code, Severity> severities = new EnumMap<>(Code.class);
        Set<Code> off = EnumSet.noneOf(Code.class);
        for (Code code : Code.values()) {
            String level = rules.text(code.id());
            Severity severity = Scalars.asChoice(level, Severity.values());
            if (severity != null) {
                severities.put(code, severity);
            } else if (level != null) {
                off.add(code);
            }
        }
        return new RuleSettings(severities, off);
    }

    private static ApplyLimits limits(Node.Mapping apply) {
        Node.Mapping window = apply.mapping("window");
        String from = window.text("from");
        String to = window.text("to");
        return new ApplyLimits(
                Scalars.asWhole(apply.text("max_tables")),
                from == null || to == null
                        ? null
                        : new MaintenanceWindow(
                                Scalars.asTime(from),
                                Scalars.asTime(to),
                                Scalars.asZone(requireNonNullElse(window.text("timezone"), "UTC")),
                                texts(window.items("days"))
                                        .map(day -> DayOfWeek.of(DAYS.indexOf(day.toLowerCase(Locale.ROOT)) + 1))
                                        .collect(Collectors.toSet())));
    }

    private static Stream<String> texts(List<Node> scalars) {
        return scalars.stream().map(node -> ((Node.Scalar) node).text().strip());
    }
}
