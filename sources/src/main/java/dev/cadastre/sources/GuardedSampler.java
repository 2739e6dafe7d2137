package dev.cadastre.sources;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.Sampler;
import dev.cadastre.core.source.ObservedDataset;
import dev.cadastre.sources.secret.Redactor;

/** As {@link GuardedSource}, for rows. An unexplained failure gives only its kind, since its text may quote a value. */
record GuardedSampler(Sampler inner, Redactor redactor) implements Sampler {
    @Override
    public Sample sample(ObservedDataset dataset, int rows, long seed) {
        try {
            return inner.sample(dataset, rows, seed);
        } catch (CadastreException explained) {
            throw GuardedSource.redacted(explained, redactor);
        } catch (RuntimeException | LinkageError failure) {
            CadastreException safe = new CadastreException(
                    ErrorCode.SOURCE_UNREADABLE,
                    "Cannot read the rows of " + dataset.name() + ": it failed with "
                            + failure.getClass().getSimpleName() + ".",
                    "Check that another program can read them.");
            safe.setStackTrace(failure.getStackTrace());
            throw safe;
        }
    }

    @Override
    public void close() {
        try {
            inner.close();
        } catch (RuntimeException | LinkageError failure) {
            // Every sample has been drawn, and this must not hide them.
        }
    }
}
