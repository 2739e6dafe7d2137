package dev.cadastre.core.events;

import java.util.Collection;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The jobs whose names differ only in an ID or a date. Trino names each job by its query's ID, and taking each for a
 * new job would let the graph grow with every query.
 *
 * @param generated whether the job's name holds such a part
 */
public record JobFamily(EventName name, boolean generated) {
    private static final Pattern GENERATED =
            Pattern.compile("\\p{XDigit}{8}(?:[-_]\\p{XDigit}{4}){3}[-_]\\p{XDigit}{12}"
                    + "|\\d{8}_\\d{6}_\\d{5}_[a-z0-9]{5}"
                    + "|(?<!\\p{Alnum})(?=\\p{Alpha}{0,30}+\\d)(?:\\p{Alnum}{20,}+|\\p{XDigit}{8,}+(?!\\p{Alnum}))"
                    + "|\\d{4,}+(?:[-_:T.]\\d++){0,8}");

    public static JobFamily of(EventName job) {
        String name = GENERATED.matcher(job.name()).replaceAll("*");
        return new JobFamily(new EventName(job.namespace(), name), !name.equals(job.name()));
    }

    /** What tells apart the queries of a family: those that read the same tables count as versions of one. */
    String variant(Collection<EventName> inputs) {
        return generated ? HashedText.hashOf(new TreeSet<>(inputs).toString()) : "";
    }
}
