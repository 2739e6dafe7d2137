package dev.cadastre.sources.jdbc;

import dev.cadastre.core.sample.SampleBuilder;
import dev.cadastre.core.schema.Field;
import dev.cadastre.core.schema.Schema;
import dev.cadastre.core.text.Words;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The columns of a table that the login may read.
 *
 * @param refused how many others it has
 */
record AllowedColumns(List<Field> fields, int refused) {
    /** Asks for those columns and no row. */
    @FunctionalInterface
    interface Probe {
        void ask(List<Field> fields) throws SQLException;
    }

    /** By trying, since roles and views hide from a catalog what is allowed. With no column, the refusal is thrown. */
    static AllowedColumns find(List<Field> all, Probe probe) throws SQLException {
        try {
            probe.ask(all);
            return new AllowedColumns(all, 0);
        } catch (SQLException refusal) {
            List<Field> fields = new ArrayList<>();
            narrow(all, refusal, probe, fields);
            if (fields.isEmpty()) {
                throw refusal;
            }
            return new AllowedColumns(fields, all.size() - fields.size());
        }
    }

    private static void narrow(List<Field> refused, SQLException refusal, Probe probe, List<Field> allowed)
            throws SQLException {
        if (Failures.isOutage(refusal)) {
            throw refusal;
        }
        int half = refused.size() / 2;
        if (half == 0) {
            return;
        }
        for (List<Field> part : List.of(refused.subList(0, half), refused.subList(half, refused.size()))) {
            try {
                probe.ask(part);
                allowed.addAll(part);
            } catch (SQLException again) {
                narrow(part, again, probe, allowed);
            }
        }
    }

    SampleBuilder newSample(long seed) {
        return new SampleBuilder(new Schema(fields), seed);
    }

    /** The clauses of an extent that are not empty, with one for the columns that are left out. */
    String extent(String... clauses) {
        return Stream.concat(
                        Stream.of(clauses),
                        Stream.of(refused == 0 ? "" : Words.count(refused, "column") + " could not be read"))
                .filter(clause -> !clause.isEmpty())
                .collect(Collectors.joining("; "));
    }
}
