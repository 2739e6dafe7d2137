package dev.cadastre.ner;

/** Scores each piece of a text for each of a model's labels. */
interface Classifier {
    /** One row of logits for each piece. */
    float[][] classify(long[] pieces);
}
