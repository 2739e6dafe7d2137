package dev.cadastre.core.events;

import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Tree;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** How one job, or one {@link JobFamily}, writes one dataset. */
public final class Production extends LineageRecord {
    /** Stands for the job of a dataset event that brings column lineage. */
    static final EventName NO_JOB = new EventName("", "");

    static final String KIND = "production";

    private final EventName output;
    private EventName job;
    private Instant lastSeen;
    private final Map<EventName, Instant> inputs = new TreeMap<>();
    private final Recipes recipes = new Recipes();

    Production(EventName output, EventName job, Instant lastSeen) {
        this.output = output;
        this.job = job;
        this.lastSeen = lastSeen;
    }

    void seen(EventName writer, Instant time, Collection<EventName> read) {
        if (time.isAfter(lastSeen) || (time.equals(lastSeen) && writer.compareTo(job) > 0)) {
            job = writer;
            lastSeen = time;
        }
        read.forEach(input -> inputs.merge(input, time, EventTimes::later));
    }

    void offer(Recipe recipe) {
        recipes.offer(recipe);
    }

    public EventName output() {
        return output;
    }

    /** The job that last wrote the output, as {@code namespace/name}. */
    public String producer() {
        return job.equals(NO_JOB) ? "dataset event" : job.toString();
    }

    public EventName family() {
        return JobFamily.of(job).name();
    }

    public Instant lastSeen() {
        return lastSeen;
    }

    /** Each dataset that a run has read while writing the output, with the last time that one did. */
    public Map<EventName, Instant> inputs() {
        return Collections.unmodifiableMap(inputs);
    }

    /** Those that may still count, deletions among them, the newest first. */
    public List<Recipe> recipes() {
        return recipes.living();
    }

    @Override
    public Set<String> texts() {
        Set<String> texts = new HashSet<>();
        recipes.all().forEach(recipe -> texts.add(recipe.text()));
        texts.remove("");
        return texts;
    }

    @Override
    public String encode() {
        return Json.oneLine(List.of(
                KIND,
                output.encode(),
                job.encode(),
                EventTimes.encode(lastSeen),
                encodeSeen(inputs),
                Json.array(recipes.all(), Recipe::encode)));
    }

    static Production decode(Tree stored) {
        Production production = new Production(
                EventName.decode(stored.at(1)), EventName.decode(stored.at(2)), EventTimes.decode(stored.at(3)));
        decodeSeen(stored.at(4), production.inputs);
        production.recipes.decode(stored.at(5));
        return production;
    }

    static Object encodeSeen(Map<EventName, Instant> names) {
        return Json.array(
                names.entrySet(),
                seen -> List.of(seen.getKey().namespace(), seen.getKey().name(), EventTimes.encode(seen.getValue())));
    }

    static void decodeSeen(Tree stored, Map<EventName, Instant> names) {
        stored.items().forEach(seen -> names.put(EventName.decode(seen), EventTimes.decode(seen.at(2))));
    }
}
