package dev.cadastre.sources.jdbc;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.util.Map;
import java.util.concurrent.Flow;
import java.util.function.Consumer;

/** Hands on each line of an answer as it arrives, so that the whole is never held. */
final class JsonLines implements Flow.Subscriber<String> {
    private static final ObjectReader READER =
            new ObjectMapper().readerFor(Map.class).with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final Consumer<Map<?, ?>> taker;
    private volatile boolean broken;

    JsonLines(Consumer<Map<?, ?>> taker) {
        this.taker = taker;
    }

    boolean broken() {
        return broken;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(String line) {
        try {
            if (!broken) {
                taker.accept(READER.readValue(line));
            }
        } catch (JsonProcessingException | RuntimeException unreadable) {
            // Its message would quote the row.
            broken = true;
        }
    }

    @Override
    public void onError(Throwable failure) {
        broken = true;
    }

    @Override
    public void onComplete() {}
}
