package dev.cadastre.core.proposal;

import java.util.List;

/** Every proposal ever made, with its decisions. Any thread may use it. */
public interface ProposalStore extends AutoCloseable {
    /** A later one for the same column replaces it in the queue. */
    record Stored(String id, Proposal proposal, List<Decision> decisions) {}

    /** Durable when it returns. */
    void add(Proposal proposal);

    /** Oldest first. */
    List<Stored> all();

    /** It replaces an earlier decision on the same part. */
    void decide(String id, Decision decision);

    @Override
    void close();
}
