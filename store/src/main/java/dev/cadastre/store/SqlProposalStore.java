package dev.cadastre.store;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.proposal.Decision;
import dev.cadastre.core.proposal.Proposal;
import dev.cadastre.core.proposal.ProposalStore;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** The proposals in the store. */
public final class SqlProposalStore implements ProposalStore {
    private final Database database;

    /** Makes a store, and opens nothing yet. The parameters are those of {@link SqlStore}. */
    public SqlProposalStore(Map<String, String> settings, Path projectFolder, UnaryOperator<String> redact) {
        this.database = new Database(settings, projectFolder, redact);
    }

    @Override
    public void add(Proposal proposal) {
        database.update(
                "insert into cadastre_proposals (id, ordinal, document) select ?, coalesce(max(ordinal), 0) + 1, ? from cadastre_proposals",
                UUID.randomUUID().toString(),
                ProposalCodec.encode(proposal));
    }

    @Override
    public List<Stored> all() {
        Map<String, List<Decision>> decisions = new HashMap<>();
        database.forEach(
                "select * from cadastre_decisions order by part",
                row -> Map.entry(row.getString("proposal_id"), decision(row)),
                row -> decisions
                        .computeIfAbsent(row.getKey(), unused -> new ArrayList<>())
                        .add(row.getValue()));
        List<Stored> all = new ArrayList<>();
        database.forEach(
                "select id, document from cadastre_proposals order by ordinal, id",
                row -> new Stored(
                        row.getString(1),
                        ProposalCodec.decode(row.getString(2)),
                        decisions.getOrDefault(row.getString(1), List.of())),
                all::add);
        return all;
    }

    @Override
    public void decide(String id, Decision decision) {
        database.update(
                "insert into cadastre_decisions (proposal_id, part, verdict, edit_distance, reviewer, decided_at, reason) values (?, ?, ?, ?, ?, ?, ?) on conflict (proposal_id, part) do update set verdict = excluded.verdict, edit_distance = excluded.edit_distance, reviewer = excluded.reviewer, decided_at = excluded.decided_at, reason = excluded.reason",
                id,
                decision.part(),
                decision.verdict(),
                decision.editDistance(),
                decision.reviewer(),
                decision.at(),
                decision.reason());
    }

    @Override
    public void close() {
        database.close();
    }

    private static Decision decision(ResultSet row) throws SQLException {
        double distance = row.getDouble("edit_distance");
        boolean measured = !row.wasNull();
        return new Decision(
                Decision.Part.valueOf(row.getString("part")),
                Decision.Verdict.valueOf(row.getString("verdict")),
                measured ? distance : null,
                requireNonNull(Sql.text(row, "reviewer")),
                Instant.ofEpochMilli(row.getLong("decided_at")),
                Sql.text(row, "reason"));
    }
}
