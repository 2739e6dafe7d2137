package dev.cadastre.engines.files.format;

import java.io.IOException;
import java.io.Reader;

/** A text without what {@link TextSample} leaves out of its start: byte order marks, padding and Ctrl-Z. */
final class WholeText extends Reader {
    private final Reader decoded;

    WholeText(Reader decoded) {
        this.decoded = decoded;
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        int kept = 0;
        while (kept == 0 && length > 0) {
            int count = decoded.read(target, offset, length);
            if (count < 0) {
                return count;
            }
            for (int index = offset; index < offset + count; index++) {
                if (target[index] != '\uFEFF' && target[index] != 0x1A && target[index] != 0) {
                    target[offset + kept++] = target[index];
                }
            }
        }
        return kept;
    }

    @Override
    public void close() throws IOException {
        decoded.close();
    }
}
