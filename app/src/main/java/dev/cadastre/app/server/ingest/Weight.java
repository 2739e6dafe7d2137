package dev.cadastre.app.server.ingest;

import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.core.events.EventReader;
import java.io.IOException;
import java.io.InputStream;

/**
 * What reading a body will cost, found in one pass that keeps nothing. Size alone does not tell: an empty object takes
 * two bytes of text and a hundred of heap.
 *
 * @param size its bytes
 * @param share its part of the bytes in flight: its size, or more when it is dense
 */
record Weight(int size, int share) {
    // Rough sizes in the heap.
    private static final int CONTAINER = 100;
    private static final int STRING = 50;
    private static final int VALUE = 25;
    private static final int PLACE_IN_BATCH = 400;
    private static final int HEAP_PER_BYTE = 6;

    /** Refuses a body that is past the limit as soon as that shows. The events of a batch are built one at a time. */
    static Weight of(InputStream in) throws IOException {
        byte[] piece = new byte[8 << 10];
        int size = 0;
        int depth = 0;
        boolean batch = false;
        boolean quoted = false;
        boolean escaped = false;
        long event = 0;
        long heaviest = 0;
        long places = 0;
        for (int length = in.read(piece); length >= 0; length = in.read(piece)) {
            size += length;
            for (int index = 0; index < length; index++) {
                byte character = piece[index];
                if (quoted) {
                    quoted = escaped || character != '"';
                    escaped = !escaped && character == '\\';
                } else if (character == '"') {
                    quoted = true;
                    event += STRING;
                } else if (character == '{' || character == '[') {
                    batch |= depth++ == 0 && character == '[';
                    event += CONTAINER;
                } else if (character == '}' || character == ']') {
                    depth--;
                } else if (character == ',' && batch && depth == 1) {
                    places += PLACE_IN_BATCH;
                    heaviest = Math.max(heaviest, event);
                    event = 0;
                } else if (character == ',') {
                    event += VALUE;
                }
            }
            heaviest = Math.max(heaviest, event);
            if (size > EventReader.MAX_BYTES) {
                throw tooLarge();
            }
            if ((heaviest + places) / HEAP_PER_BYTE > EventReader.MAX_BYTES) {
                throw tooLarge("The body holds millions of values in one event, or a million events.");
            }
        }
        return new Weight(size, (int) Math.max(size, (heaviest + places) / HEAP_PER_BYTE));
    }

    static Refusal tooLarge() {
        return tooLarge("The body is larger than " + (EventReader.MAX_BYTES >> 20) + " MB, zipped or unzipped.");
    }

    private static Refusal tooLarge(String problem) {
        return new Refusal(
                413, "body-too-large", problem, "Send smaller batches, or switch off the producer's largest facets.");
    }
}
