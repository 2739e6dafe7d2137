package dev.cadastre.core.finding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cadastre.core.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The kinds of finding. Each has its explanation in a resource of its name. */
public enum Code {
    FILE_INVALID(Severity.ERROR),
    SOURCE_UNREADABLE(Severity.ERROR),
    TABLE_UNDESCRIBED(Severity.ERROR),
    TABLE_MISSING(Severity.ERROR),
    OWNER_MISSING(Severity.ERROR),
    OWNER_UNKNOWN(Severity.ERROR),
    DOMAIN_MISSING(Severity.ERROR),
    DESCRIPTION_MISSING(Severity.ERROR),
    COLUMN_UNCLASSIFIED(Severity.ERROR),
    DESCRIPTION_DRIFT(Severity.WARNING),
    COLUMN_RENAMED(Severity.ERROR),
    COLUMN_RETYPED(Severity.ERROR),
    COLUMN_DROPPED(Severity.ERROR),
    IDS_REASSIGNED(Severity.ERROR),
    CLASSIFICATION_LOWERED(Severity.WARNING),
    CLASSIFICATION_TOO_WEAK(Severity.ERROR),
    UPSTREAM_UNREVIEWED(Severity.WARNING),
    LINEAGE_UNRESOLVED(Severity.WARNING),
    ID_UNDECLARED(Severity.WARNING),
    ID_UNRESOLVED(Severity.WARNING),
    NEEDS_REVALIDATION(Severity.ERROR),
    GOLD_INCOMPLETE(Severity.WARNING),
    TOO_MUCH_GOLD(Severity.WARNING),
    LINEAGE_UNDECLARED(Severity.WARNING),
    UPSTREAM_UNSEEN(Severity.WARNING),
    DEPRECATION_PROPOSED(Severity.WARNING),
    DEPRECATED_IN_USE(Severity.WARNING),
    REPLACEMENT_MISSING(Severity.WARNING),
    UNCLASSIFIED_LEAVES_BRONZE(Severity.WARNING),
    PERSONAL_DATA_EXPORTED(Severity.WARNING),
    RESIDENCY_CROSSED(Severity.WARNING),
    METRIC_CONFLICT(Severity.ERROR),
    METRIC_SOURCE_MISSING(Severity.ERROR),
    METRICS_UNREAD(Severity.WARNING),
    ACCESS_TEST_FAILED(Severity.ERROR),
    ACCESS_INEFFECTIVE(Severity.WARNING),
    FRESHNESS_MISSED(Severity.ERROR),
    QUALITY_FAILED(Severity.ERROR),
    RETENTION_EXCEEDED(Severity.ERROR),
    SCHEMA_DRIFT(Severity.ERROR),
    SCHEMA_INCOMPATIBLE(Severity.ERROR);

    private final Severity defaultSeverity;
    private final String id = Words.spelling(this);

    Code(Severity defaultSeverity) {
        this.defaultSeverity = defaultSeverity;
    }

    public static Optional<Code> find(String id) {
        for (Code code : values()) {
            if (code.id.equalsIgnoreCase(id)) {
                return Optional.of(code);
            }
        }
        return Optional.empty();
    }

    public String id() {
        return id;
    }

    public Severity defaultSeverity() {
        return defaultSeverity;
    }

    /** False for the codes that mean the check itself cannot be trusted. */
    public boolean canBeSilenced() {
        return this != FILE_INVALID && this != SOURCE_UNREADABLE;
    }

    /** Paragraphs of plain text, of which the first line is a summary. */
    public String explanation() {
        try (InputStream text = requireNonNull(Code.class.getResourceAsStream(id + ".txt"), id)) {
            return new String(text.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String summary() {
        return explanation().lines().findFirst().orElseThrow();
    }

    @Override
    public String toString() {
        return id;
    }
}
