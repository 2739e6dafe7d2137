package dev.cadastre.core.monitor;

import dev.cadastre.core.finding.Place;
import dev.cadastre.core.finding.Severity;
import dev.cadastre.core.health.Reading;
import dev.cadastre.core.health.Shown;
import dev.cadastre.core.name.ColumnPath;
import dev.cadastre.core.name.DatasetName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers one dataset's readings, and the columns whose values they show. */
final class Sheet {
    final DatasetName dataset;
    final Instant now;
    final List<Reading> readings = new ArrayList<>();
    final Set<Shown> shown = new HashSet<>();

    /** One rule's place on the sheet. */
    record Line(
            Sheet sheet,
            Reading.Aspect aspect,
            String rule,
            @Nullable ColumnPath column,
            Place place,
            Severity severity) {
        Line about(@Nullable ColumnPath other) {
            return new Line(sheet, aspect, rule, other, place, severity);
        }

        Line as(Severity other) {
            return new Line(sheet, aspect, rule, column, place, other);
        }

        void judge(boolean kept, String evidence, @Nullable Double observed) {
            write(kept ? Reading.State.KEPT : Reading.State.BROKEN, evidence, observed);
        }

        void unknown(String reason) {
            write(Reading.State.UNKNOWN, reason, null);
        }

        void shows(ColumnPath values) {
            sheet.shown.add(new Shown(sheet.dataset, rule, sheet.dataset, values));
        }

        private void write(Reading.State state, String evidence, @Nullable Double observed) {
            sheet.readings.add(new Reading(
                    sheet.dataset, aspect, rule, column, state, evidence, observed, place, sheet.now, null, severity));
        }
    }

    Sheet(DatasetName dataset, Instant now) {
        this.dataset = dataset;
        this.now = now;
    }

    Line line(Reading.Aspect aspect, String rule, Place place) {
        return new Line(this, aspect, rule, null, place, Severity.ERROR);
    }
}
