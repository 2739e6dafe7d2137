package dev.cadastre.engines.files.dataset;

import dev.cadastre.core.sample.Candidate;
import dev.cadastre.core.sample.FilePicker;
import dev.cadastre.core.sample.Quotas;
import dev.cadastre.core.sample.Sample;
import dev.cadastre.core.sample.SampleBuilder;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.text.Words;
import dev.cadastre.engines.files.format.RowFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes one sample of the files that were picked.
 *
 * @param partitionOf the values that a file's rows have without holding them
 */
public record Drawing<T>(
        FilePicker<T> picker, RowFile.Opener<T> opener, Function<T, Map<String, @Nullable String>> partitionOf) {
    public Sample draw(Schema schema, int rows, long seed) throws IOException {
        List<Candidate<T>> chosen = picker.chosen(rows);
        List<RowFile> files = new ArrayList<>();
        for (Candidate<T> candidate : chosen) {
            files.add(opener.open(candidate.file()));
        }
        int[] quotas = Quotas.of(rows, files.stream().mapToLong(RowFile::rows).toArray());
        SampleBuilder sample = new SampleBuilder(schema, seed);
        int headsOnly = 0;
        for (int index = 0; index < quotas.length; index++) {
            Candidate<T> file = chosen.get(index);
            Map<String, @Nullable String> partition = partitionOf.apply(file.file());
            Consumer<Map<?, ?>> taker = row -> {
                Map<@Nullable Object, @Nullable Object> whole = new HashMap<>(row);
                partition.forEach(whole::putIfAbsent);
                sample.add(whole);
            };
            if (quotas[index] > 0 && !files.get(index).draw(quotas[index], picker.seedOf(file), taker)) {
                headsOnly++;
            }
        }
        boolean counted = chosen.size() == picker.files() && files.stream().allMatch(RowFile::exact);
        Long ofRows = counted ? files.stream().mapToLong(RowFile::rows).sum() : null;
        String heads = headsOnly == 0 ? "" : "; only the first rows of " + Words.count(headsOnly, "gzip file");
        return sample.build(ofRows, picker.extent(chosen, "file") + heads);
    }
}
