package dev.cadastre.sources.jdbc;

import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Sampler;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.sources.support.ResolvedSource;
import java.sql.SQLException;

/** Draws rows from a database, each sample on a read-only connection of its own. */
public final class JdbcSampler implements Sampler {
    private final Database database;
    private final Failures failures;

    public JdbcSampler(ResolvedSource source) {
        Address address = new Address(source);
        database = JdbcSource.databaseAt(address);
        failures = new Failures(address, database);
    }

    @Override
    public Sample sample(ObservedDataset dataset, int rows, long seed) {
        try {
            return dataset.schema().fields().isEmpty() ? Sample.NONE : database.sample(dataset, rows, seed);
        } catch (SQLException failure) {
            throw failures.sampling(dataset.name(), failure);
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
