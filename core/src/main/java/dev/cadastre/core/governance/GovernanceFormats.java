package dev.cadastre.core.governance;

import static dev.cadastre.core.shape.Containers.either;
import static dev.cadastre.core.shape.Containers.listOf;
import static dev.cadastre.core.shape.Containers.mapOf;
import static dev.cadastre.core.shape.Containers.oneOrMore;
import static dev.cadastre.core.shape.Scalars.choice;
import static dev.cadastre.core.shape.Scalars.flag;
import static dev.cadastre.core.shape.Scalars.text;

import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.NamePattern;
import dev.cadastre.core.shape.FileFormat;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.shape.Shape;
import dev.cadastre.core.shape.Struct;
import dev.cadastre.core.yaml.Edits;

/** The keys of every file under governance/. */
public final class GovernanceFormats {
    static final String DESCRIPTIONS_FROM_FILE = "file";

    private static final Shape TAGS = mapOf(text());
    private static final Shape LEVEL = choice(Classification.values());
    private static final Shape COLUMN_NAME = Scalars.parsed(
            "a column's name",
            "Write a nested field as address.city, and a name with a dot in it as '\"a.b\"'.",
            ColumnPath::parse);
    private static final Shape DATASET_NAME =
            Scalars.parsed("a dataset's name", "Write it as source:namespace.table.", NamePattern::parse);

    private static final Struct FRESHNESS = new Struct()
            .optional("within", Scalars.duration(), "The greatest age of the data.")
            .optional("column", COLUMN_NAME, "The column whose maximum gives the age.")
            .optional("daily_by", Scalars.timeOfDay(), "The time by which each day's data is there.")
            .optional("timezone", Scalars.timeZone(), "The zone of daily_by.")
            .where(Conditions::freshness);

    private static final Struct QUALITY_RULE = new Struct()
            .required(
                    "rule",
                    choice("not_null", "unique", "accepted_values", "range", "row_count", "sql"),
                    "The kind of rule.")
            .optional("column", COLUMN_NAME, "The column that it tests.")
            .optional("columns", oneOrMore(COLUMN_NAME), "The columns that are unique together.")
            .optional("values", oneOrMore(text()), "The accepted values.")
            .optional("min", text(), "The least value or count.")
            .optional("max", text(), "The greatest value or count.")
            .optional("sql", text(), "A query that gives the offending rows.")
            .where(Conditions::qualityRule);

    private static final Struct OWNERSHIP = new Struct()
            .optional("owner", text(), "One team from teams.yaml, never a person.")
            .optional("domain", text(), "The part of the business that the data belongs to.")
            .optional("tier", choice(Tier.values()), "How far it may be relied on; bronze by default.");

    private static final Struct HANDLING = new Struct()
            .optional("tags", TAGS, "Free tags, merged key by key with the inherited ones.")
            .optional("identity", choice(Identity.values()), "name for a table that is rebuilt with new IDs.")
            .optional(
                    "descriptions_from",
                    choice("dbt", DESCRIPTIONS_FROM_FILE),
                    "Where descriptions come from. With dbt, apply leaves them alone.")
            .optional("freshness", either(Scalars.duration(), FRESHNESS), "How old the data may be.")
            .optional("quality", listOf(QUALITY_RULE), "Rules that the rows must meet.")
            .optional("grain", oneOrMore(text()), "What one row stands for.")
            .optional("filters", oneOrMore(text()), "Which rows are left out.")
            .optional("timezone", Scalars.timeZone(), "The zone of its dates and times.")
            .optional("late_events", text(), "What happens to data that arrives late.")
            .optional("retention", Scalars.duration(), "How long data may be kept.")
            .optional("residency", text(), "Where the data must stay.")
            .optional(
                    "visibility", choice("internal-only", "customer-exportable"), "Whether it may leave the company.");

    private static final Struct LOWERED = new Struct()
            .required("from", LEVEL, "The level that it would otherwise have.")
            .required("because", text(), "The reviewer's reason.");

    public static final Struct COLUMN = new Struct()
            .optional("id", Scalars.whole(0, Integer.MAX_VALUE), "The field ID, which sync writes.")
            .required("name", COLUMN_NAME, "The column's name, or a path such as address.city.")
            .optional("renaming_to", COLUMN_NAME, "The name that a migration gives it.")
            .optional("type", text(), "The type as reviewed, which sync writes.")
            .optional("classification", LEVEL, "How carefully it must be handled.")
            .optional("description", text(), "What the column means.")
            .optional("provenance", choice(Provenance.values()), "Where the description came from; human by default.")
            .optional("planned", flag(), "Reviewed before it exists.")
            .optional("pending", flag(), "Written by a machine and not yet approved.")
            .optional("dropped", flag(), "May be there or gone.")
            .optional("class", text(), "The kind of value, such as email.")
            .optional("tags", either(oneOrMore(text()), TAGS), "Free tags.")
            .optional("resolves_through", DATASET_NAME, "The table that turns this pseudonymous ID into a person.")
            .optional("lowered", LOWERED, "Why the classification is lower than it would be.")
            .optional("reviewed_against", text(), "A hash of what the description was approved against.")
            .refusing("Call it description.", "doc", "comment")
            .where(Conditions::column);

    private static final Struct DEPRECATED = new Struct()
            .required("since", Scalars.date(), "The day from which it should not be used.")
            .optional("replaced_by", DATASET_NAME, "What to use instead.");

    public static final FileFormat TABLE = new FileFormat(
                    "table",
                    "Cadastre: a table's file",
                    new Struct()
                            .optional("table_id", text(), "The table's UUID, which sync writes.")
                            .optional("planned", flag(), "Reviewed before it exists.")
                            .optional("dropped", flag(), "May be there or gone.")
                            .including(OWNERSHIP)
                            .optional("description", text(), "What the table holds.")
                            .including(HANDLING)
                            .optional("upstream", oneOrMore(DATASET_NAME), "The datasets that it is built from.")
                            .optional(
                                    "omits",
                                    oneOrMore(COLUMN_NAME),
                                    "Upstream fields that it leaves out on purpose, or \"*\" for any.")
                            .optional("consumers", oneOrMore(text()), "What reads it, such as grafana:product.")
                            .optional("deprecated", DEPRECATED, "Marks a table that should no longer be used.")
                            .optional("columns", listOf(COLUMN), "One entry for each named field, nested ones too.")
                            .where(Conditions::plannedOrDropped))
            .refusing(
                    "Remove it: the file's path is the table's identity.",
                    "name",
                    "table",
                    "dataset",
                    "namespace",
                    "source",
                    "schema",
                    "database",
                    "catalog")
            .refusing("Indent it under the column that it is about.", "classification");

    public static final FileFormat DEFAULTS = new FileFormat(
                    "defaults", "Cadastre: _defaults.yaml", OWNERSHIP.including(HANDLING))
            .refusing("Classify each column in its table's file: a default would hide new ones.", "classification")
            .refusing("Put it in the table's own file.", "columns", "description", "table_id", "planned", "dropped");

    private static final Struct TEAM = new Struct()
            .optional("contact", text(), "Where to reach the team.")
            .optional("members", oneOrMore(text()), "The people in it.")
            .optional("retired", flag(), "The team no longer exists, and can own nothing.")
            .where(Conditions::team);

    public static final FileFormat TEAMS = new FileFormat(
            "teams",
            "Cadastre: teams.yaml",
            new Struct().optional("teams", mapOf(TEAM), "The teams that exist, each under its name."));

    private GovernanceFormats() {}

    /** No edits yet, for a table's file. */
    public static Edits tableEdits() {
        return new Edits(TABLE.keyNames(), "columns", COLUMN.keyNames());
    }
}
