package dev.cadastre.core.sample;

/**
 * A file that rows may be drawn from.
 *
 * @param key tells it from the dataset's other files, and does not depend on where the dataset lies
 * @param partition empty where there are none. It holds values, and is never shown
 * @param size in rows or in bytes
 * @param written greater for a later file
 */
public record Candidate<T>(T file, String key, String partition, long size, long written) {
    @Override
    public String toString() {
        return "a file of size " + size;
    }
}
