package dev.cadastre.app.cli;

import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.governance.Provenance;
import dev.cadastre.core.lineage.FixedLineage;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.propagation.Fingerprints;
import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.proposal.Proposal;
import dev.cadastre.core.proposal.ProposalStore;
import java.util.List;
import java.util.Map;

/** Puts a model's drafts into a project's store, without a model. */
record Drafts(Workspace project) {
    /** For a string column that no pipeline writes. */
    void add(String table, int id, String column, Classification level, String description, String conflict) {
        DatasetName dataset = DatasetName.parse("lake:" + table);
        ColumnPath path = ColumnPath.parse(column);
        try (ProposalStore store = stores().proposals()) {
            store.add(new Proposal(
                    dataset,
                    path,
                    id,
                    Fingerprints.of(FixedLineage.NONE, dataset, path, "string"),
                    "evidence",
                    project.now,
                    level,
                    null,
                    description,
                    Provenance.MODEL_DRAFTED_HUMAN_APPROVED,
                    null,
                    List.of("Half of it is null."),
                    conflict,
                    new Proposal.Answerer("tiny", "1", "prompt", 0.8, false)));
        }
    }

    List<Decision> decisions() {
        try (ProposalStore store = stores().proposals()) {
            return store.all().stream()
                    .flatMap(stored -> stored.decisions().stream())
                    .toList();
        }
    }

    Stores stores() {
        return new Stores(Project.open(project.folder), Map.of());
    }

    /** Each item of a section as {@code column classification}. */
    static List<String> section(Result queue, String name) {
        return queue.list(name).stream()
                .map(item -> item.get("column").asText() + " "
                        + item.get("classification").asText())
                .toList();
    }
}
