package dev.cadastre.app.server.access;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.app.server.http.Refusal;
import dev.cadastre.app.server.state.AccessRules;
import dev.cadastre.app.server.state.Backend;
import dev.cadastre.app.server.state.Log;
import dev.cadastre.app.server.state.Metrics;
import dev.cadastre.core.estate.Connections;
import dev.cadastre.core.opa.Bundle;
import dev.cadastre.core.opa.Survey;
import dev.cadastre.core.support.Daemons;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Keeps OPA's bundle fresh. It works only when it is polled, so a server that no OPA uses pays nothing. */
public final class LiveBundle {
    /** However many OPAs poll, the sources are left alone this long after a reading. */
    private static final Duration LEAST_REST = Duration.ofSeconds(10);

    /** And so many times as long as that reading took. */
    private static final int RESTS = 4;

    /** Half of the time that OPA waits for an answer. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    private final LivePolicy policy;
    private final Backend backend;
    private Future<?> refreshing = CompletableFuture.completedFuture(null);
    private volatile Survey survey = Survey.NONE;
    private volatile @Nullable AccessRules tried;
    private volatile Instant restingUntil = Instant.MIN;
    private volatile @Nullable Bundle bundle;
    private volatile @Nullable String problem;

    public LiveBundle(LivePolicy policy, Backend backend, Metrics metrics) {
        this.policy = policy;
        this.backend = backend;
        metrics.gauge(
                "opa_bundle_stale",
                "1 while the last attempt at OPA's bundle failed, or could not read all of the sources.",
                () -> problem == null ? 0 : 1);
    }

    /** The one before, if the next takes long or cannot be made. Throws a {@link Refusal} when there is none. */
    Bundle current() throws InterruptedException {
        try {
            refreshIfDue().get(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException unfinished) {
            // A later poll gets it.
        }
        Bundle last = bundle;
        if (last == null) {
            throw new Refusal(
                    Refusal.RETRY,
                    "bundle-missing",
                    "There is no bundle yet. " + requireNonNullElse(problem, "The first is being made."),
                    "Ask again shortly.");
        }
        return last;
    }

    @SuppressWarnings("ReferenceEquality")
    private synchronized Future<?> refreshIfDue() {
        AccessRules rules = policy.rules();
        if (refreshing.isDone() && (rules != tried || isRested())) {
            FutureTask<?> task = new FutureTask<>(() -> refresh(rules), null);
            Daemons.start("Making the bundle", task);
            refreshing = task;
        }
        return refreshing;
    }

    private void refresh(AccessRules rules) {
        tried = rules;
        String before = problem;
        try {
            if (isRested() || !survey.isOf(rules.project())) {
                readSources(rules);
            }
            bundle = Bundle.of(rules.project(), rules.governance(), requireNonNull(rules.policy()), survey);
            problem = survey.gaps().isEmpty()
                    ? null
                    : survey.gaps().get(0).message() + " Its schemas stay as they were last read.";
        } catch (RuntimeException | Error failure) {
            problem = Log.reason(failure);
        }
        String now = problem;
        if (now != null && !now.equals(before)) {
            backend.log().event("bundle.stale").warn("OPA's bundle is not up to date. " + now);
        }
    }

    private void readSources(AccessRules rules) {
        Instant start = backend.clock().instant();
        try (Connections connections = new Connections(rules.project(), backend.cachedSources())) {
            survey = survey.again(connections, rules.governance());
        } finally {
            Instant end = backend.clock().instant();
            restingUntil = end.plus(Collections.max(
                    List.of(LEAST_REST, Duration.between(start, end).multipliedBy(RESTS))));
        }
    }

    private boolean isRested() {
        return !backend.clock().instant().isBefore(restingUntil);
    }
}
