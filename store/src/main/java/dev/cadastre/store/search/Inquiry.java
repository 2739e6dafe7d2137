package dev.cadastre.store.search;

import static java.util.Objects.requireNonNull;

import dev.cadastre.core.search.Card;
import dev.cadastre.core.search.ColumnPattern;
import dev.cadastre.core.search.Facet;
import dev.cadastre.core.search.Hit;
import dev.cadastre.core.search.SearchIndex;
import dev.cadastre.core.search.SearchRequest;
import dev.cadastre.core.search.SearchResults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.util.FixedBitSet;

/** Answers one request from one edition. Totals and facets need every match, so it goes through all of them once. */
final class Inquiry {
    private final Standing standing;
    private final Edition edition;
    private final SearchRequest request;
    private final Postings postings;

    Inquiry(Standing standing, SearchRequest request) {
        this.standing = standing;
        this.edition = standing.edition;
        this.request = request;
        this.postings = new Postings(edition.reader);
    }

    SearchIndex.Found answer() throws IOException {
        Matches matches = new Matches(edition, postings, Question.of(request.text(), edition::knows));
        FixedBitSet found = matches.documents();
        if (request.column() != null) {
            found.and(documentsWith(request.column()));
        }
        Sieve sieve = new Sieve(edition, request);
        Best datasets = new Best((int) Math.min(edition.size(), (long) request.offset() + request.limit()));
        Best metrics = new Best(request.offset() == 0 && !request.text().isBlank() ? SearchResults.MOST_METRICS : 0);
        if (found.intersects(edition.metrics)) {
            FixedBitSet foundMetrics = found.clone();
            foundMetrics.and(edition.metrics);
            found.andNot(edition.metrics);
            // A sieve of their own, since the facets count datasets alone.
            rank(foundMetrics, matches, new Sieve(edition, request), metrics);
        }
        int total = rank(found, matches, sieve, datasets);
        return new SearchIndex.Found(
                hits(datasets.inOrder(), matches),
                total,
                LongStream.of(metrics.inOrder())
                        .mapToObj(rank -> edition.ids[standing.documentOf(rank)])
                        .toList(),
                sieve.counts());
    }

    /** Gives the number of documents that pass. */
    private int rank(FixedBitSet documents, Matches matches, Sieve sieve, Best best) {
        int total = 0;
        long[] blocks = documents.getBits();
        for (int block = 0; block < blocks.length; block++) {
            for (long bits = blocks[block]; bits != 0; bits &= bits - 1) {
                int document = block * Long.SIZE + Long.numberOfTrailingZeros(bits);
                int profile = edition.profileOf[document];
                sieve.count(profile);
                if (sieve.passes(profile)) {
                    best.offer(standing.rank(document, matches.merit(document)));
                    total++;
                }
            }
        }
        return total;
    }

    private FixedBitSet documentsWith(ColumnPattern column) throws IOException {
        FixedBitSet documents = new FixedBitSet(edition.size());
        String only = column.only();
        if (only != null) {
            postings.of(Documents.COLUMN, only, documents::set);
        } else {
            postings.ofEachStartingWith(Documents.COLUMN, "", name -> column.fits(name.utf8ToString()), documents::set);
        }
        return documents;
    }

    private List<Hit> hits(long[] ranks, Matches matches) throws IOException {
        int[] shown = LongStream.of(ranks)
                .skip(request.offset())
                .mapToInt(standing::documentOf)
                .toArray();
        int[] inIndexOrder = IntStream.of(shown).sorted().toArray();
        BinaryDocValues cards = MultiDocValues.getBinaryValues(edition.reader, Documents.CARD);
        MatchingColumns columns = new MatchingColumns(matches.words(), request.column());
        List<Hit> hits = new ArrayList<>();
        for (int document : inIndexOrder) {
            if (!cards.advanceExact(document)) {
                throw new CorruptIndexException("A document has no card", Documents.CARD);
            }
            Card card = CardCodec.decodeDataset(
                    edition.ids[document], cards.binaryValue().utf8ToString());
            hits.add(new Hit(
                    requireNonNull(card.dataset()),
                    matches.fit(document),
                    card.tier(),
                    card.valueOf(Facet.OWNER),
                    card.valueOf(Facet.DOMAIN),
                    card.description(),
                    columns.of(card),
                    card.deprecated(),
                    null));
        }
        return IntStream.of(shown)
                .mapToObj(document -> hits.get(Arrays.binarySearch(inIndexOrder, document)))
                .toList();
    }
}
