package dev.cadastre.core.sample;

import dev.cadastre.core.source.ObservedDataset;

/** Draws rows from a project's datasets. Any thread may use it. */
public interface Sampler extends AutoCloseable {
    /**
     * Up to so many rows, from across the dataset's files and partitions. The same seed and data give the same rows.
     * Its memory does not grow with the dataset.
     *
     * @throws CadastreException when the rows cannot be read. Its message holds no value
     */
    Sample sample(ObservedDataset dataset, int rows, long seed);

    @Override
    void close();
}
