package dev.cadastre.engines.files.format;

import dev.cadastre.core.sample.Positions;
import dev.cadastre.engines.files.storage.FileStore;
import dev.cadastre.engines.files.storage.StoredFile;
import dev.cadastre.engines.parquet.RangedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;

/** A CSV or JSON file to draw rows from. Its start shows how to read pieces from the rest of it. */
public final class TextRows implements RowFile {
    private static final int SHORTEST_PIECE = 64 << 10;
    private static final int LONGEST_PIECE = 8 << 20;

    /** So that a piece has several times the rows that are taken from it. */
    private static final int SPARE = 8;

    /** Pieces start on a character in UTF-16 and UTF-32 too. */
    private static final long ALIGNED = ~3L;

    private final FileStore store;
    private final StoredFile file;
    private final Supplier<TextSample> start;
    private final Function<TextSample, TextRecords> format;
    private final long rows;
    private final boolean exact;

    public TextRows(
            FileStore store, StoredFile file, Supplier<TextSample> start, Function<TextSample, TextRecords> format) {
        this.store = store;
        this.file = file;
        this.start = start;
        this.format = format;
        TextSample text = start.get();
        exact = text.whole();
        long seen = format.apply(text).first().size();
        rows = exact ? seen : text.scale(seen + 1);
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public boolean exact() {
        return exact;
    }

    @Override
    public boolean draw(int wanted, long seed, Consumer<Map<?, ?>> taker) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        TextSample text = start.get();
        TextRecords records = format.apply(text);
        List<Supplier<Map<?, ?>>> first = records.first();
        if (text.whole()) {
            take(first, wanted, true, random, taker);
            return true;
        }
        try (Pieces pieces = new Pieces(store, file, text.packed())) {
            long from = text.bytes() & ALIGNED;
            long rest = pieces.size() - from;
            int left =
                    wanted - take(first, (int) Math.ceil((double) wanted * from / pieces.size()), false, random, taker);
            int windows = (int) Math.min(Positions.windows(left), Math.max(1, rest / SHORTEST_PIECE));
            long needed = SPARE * (left / windows + 1L) * (from / Math.max(1, first.size()));
            for (int window = 0; window < windows && left > 0; window++) {
                long low = from + ((rest * window / windows) & ALIGNED);
                boolean last = window == windows - 1;
                long high = last ? pieces.size() : from + ((rest * (window + 1) / windows) & ALIGNED);
                long length = Math.min(high - low, Math.max(SHORTEST_PIECE, Math.min(LONGEST_PIECE, needed)));
                long offset = (last ? high - length : random.nextLong(low, high - length + 1)) & ALIGNED;
                String piece = text.decodeLater(pieces.read(offset, (int) (last ? high - offset : length)));
                boolean ends = last && pieces.reachesTheEnd();
                left -= take(records.later(piece, ends), left / (windows - window), ends, random, taker);
            }
            return pieces.reachesTheEnd();
        }
    }

    @Override
    public void forEach(Consumer<Map<?, ?>> taker) throws IOException {
        TextSample text = start.get();
        try (InputStream stored =
                        new RangedFile(file.size(), (offset, length) -> store.read(file, offset, length)).newInput();
                Reader whole = new WholeText(new InputStreamReader(
                        text.packed() ? new GZIPInputStream(stored, SHORTEST_PIECE) : stored, text.charset()))) {
            format.apply(text).forEach(whole, taker);
        }
    }

    private static int take(
            List<Supplier<Map<?, ?>>> records,
            int wanted,
            boolean ends,
            SplittableRandom random,
            Consumer<Map<?, ?>> taker) {
        int[] chosen = Positions.spread(records.size(), wanted, ends, random);
        for (int index : chosen) {
            taker.accept(records.get(index).get());
        }
        return chosen.length;
    }
}
