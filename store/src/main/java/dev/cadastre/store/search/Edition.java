package dev.cadastre.store.search;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** One commit of the index, with what every question needs of it in memory, by document. It never changes. */
final class Edition {
    /** The profile of a document that was deleted. */
    static final int GONE = -1;

    final DirectoryReader reader;
    final long[] ids;
    final int[] profileOf;
    final FixedBitSet present;
    final byte[] tableWords;
    final List<Profile> profiles = new ArrayList<>();
    final FixedBitSet metrics;
    final FacetValues facets;
    private final String[] names;
    private final int[] byName;
    private final Map<Zone, Vocabulary> vocabularies = new EnumMap<>(Zone.class);

    Edition(DirectoryReader reader) throws IOException {
        this.reader = reader;
        int size = reader.maxDoc();
        ids = new long[size];
        profileOf = new int[size];
        tableWords = new byte[size];
        names = new String[size];
        metrics = new FixedBitSet(size);
        Arrays.fill(profileOf, GONE);
        Map<BytesRef, Integer> numbers = new HashMap<>();
        for (LeafReaderContext leaf : reader.leaves()) {
            load(leaf, numbers);
        }
        facets = new FacetValues(profiles);
        present = new FixedBitSet(size());
        living().forEach(present::set);
        byName = living().boxed()
                .sorted(Comparator.comparing(document -> names[document]))
                .mapToInt(Integer::intValue)
                .toArray();
        for (Zone zone : Zone.values()) {
            vocabularies.put(zone, new Vocabulary(reader, zone.name()));
        }
    }

    /** The ids of the cards in an index, in rising order. */
    static long[] idsIn(DirectoryReader reader) throws IOException {
        LongStream.Builder ids = LongStream.builder();
        for (LeafReaderContext leaf : reader.leaves()) {
            Bits living = leaf.reader().getLiveDocs();
            NumericDocValues values = DocValues.getNumeric(leaf.reader(), Documents.ID);
            while (values.nextDoc() < leaf.reader().maxDoc()) {
                if (living == null || living.get(values.docID())) {
                    ids.add(values.longValue());
                }
            }
        }
        return ids.build().sorted().toArray();
    }

    int size() {
        return ids.length;
    }

    IntStream living() {
        return IntStream.range(0, size()).filter(document -> profileOf[document] != GONE);
    }

    boolean holdsJust(long[] wanted) {
        return Arrays.equals(
                wanted, living().mapToLong(document -> ids[document]).sorted().toArray());
    }

    Vocabulary vocabulary(Zone zone) {
        return requireNonNull(vocabularies.get(zone));
    }

    boolean knows(String part) {
        return vocabularies.values().stream().anyMatch(vocabulary -> vocabulary.holds(part));
    }

    Standing standing(Map<String, Integer> reads) {
        return new Standing(this, byName, document -> reads.getOrDefault(names[document], 0));
    }

    private void load(LeafReaderContext leaf, Map<BytesRef, Integer> numbers) throws IOException {
        LeafReader segment = leaf.reader();
        Bits living = segment.getLiveDocs();
        NumericDocValues id = DocValues.getNumeric(segment, Documents.ID);
        NumericDocValues words = DocValues.getNumeric(segment, Documents.TABLE_WORDS);
        BinaryDocValues name = DocValues.getBinary(segment, Documents.NAME);
        BinaryDocValues profile = DocValues.getBinary(segment, Documents.PROFILE);
        for (int own = 0; own < segment.maxDoc(); own++) {
            if (living != null && !living.get(own)) {
                continue;
            }
            if (!(id.advanceExact(own)
                    && words.advanceExact(own)
                    && name.advanceExact(own)
                    && profile.advanceExact(own))) {
                throw new CorruptIndexException("a document is not a card", segment.toString());
            }
            int document = leaf.docBase + own;
            ids[document] = id.longValue();
            tableWords[document] = (byte) Math.min(words.longValue(), Byte.MAX_VALUE);
            names[document] = name.binaryValue().utf8ToString();
            Integer number = numbers.get(profile.binaryValue());
            if (number == null) {
                number = profiles.size();
                numbers.put(BytesRef.deepCopyOf(profile.binaryValue()), number);
                profiles.add(Profile.decode(profile.binaryValue().utf8ToString()));
            }
            profileOf[document] = number;
            if (profiles.get(number).isMetric()) {
                metrics.set(document);
            }
        }
    }
}
