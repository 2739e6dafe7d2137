package dev.cadastre.core.proposal;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.Provenance;
import dev.cadastre.core.lineage.ColumnRef;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one draft says of one column. With neither a classification nor a description, it asks a person for them.
 *
 * @param fingerprint of the column when it was drafted, from {@code Fingerprints}
 * @param evidenceHash of all that the draft went by, so that it is made again only when that changes
 * @param valueClass the detector's most confident class
 * @param copyOf the reviewed column that this one is nothing but a copy of
 * @param evidence a sentence for each piece, with no row value
 * @param conflict a sentence, when the model and the detector disagree
 * @param model null when none was asked
 */
public record Proposal(
        DatasetName dataset,
        ColumnPath column,
        @Nullable Integer fieldId,
        String fingerprint,
        String evidenceHash,
        Instant madeAt,
        @Nullable Classification classification,
        @Nullable String valueClass,
        @Nullable String description,
        Provenance provenance,
        @Nullable ColumnRef copyOf,
        List<String> evidence,
        @Nullable String conflict,
        @Nullable Answerer model) {
    /**
     * The model that answered.
     *
     * @param abstained whether it said that a person is needed
     */
    public record Answerer(String name, String revision, String promptHash, double confidence, boolean abstained) {}
}
