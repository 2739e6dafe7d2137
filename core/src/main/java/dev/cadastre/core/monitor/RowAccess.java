package dev.cadastre.core.monitor;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import dev.cadastre.core.quality.RowProbe;
import dev.cadastre.core.source.ReadFailure;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a few tables' rows be read at a time, and turns a failure into the reason for an unknown reading. */
final class RowAccess {
    /** An engine uses every processor and much memory for one table. */
    private static final int AT_ONCE = 2;

    private final Supplier<RowProbe> probe;
    private final Semaphore turns = new Semaphore(AT_ONCE);
    private final Set<ReadFailure> failures = ConcurrentHashMap.newKeySet();

    RowAccess(Supplier<RowProbe> probe) {
        this.probe = probe;
    }

    /** Null after a failure, whose reason has then been handed over. */
    <T> @Nullable T ask(DatasetName dataset, Function<RowProbe, T> question, Consumer<String> unknown) {
        turns.acquireUninterruptibly();
        try {
            return question.apply(probe.get());
        } catch (CadastreException failure) {
            if (failure.code() != ErrorCode.USAGE) {
                failures.add(ReadFailure.ofDataset(dataset, failure.problem(), failure.remedy()));
            }
            unknown.accept(failure.problem() + " " + failure.remedy());
            return null;
        } finally {
            turns.release();
        }
    }

    RowProbe.@Nullable Extremes extremes(Subject subject, ColumnPath column, Sheet.Line line) {
        return ask(
                subject.table().name(), rows -> rows.extremes(subject.table(), column, subject.zone()), line::unknown);
    }

    Set<ReadFailure> failures() {
        return failures;
    }
}
