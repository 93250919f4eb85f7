package dev.roost.fanout.imports;

import dev.roost.common.ids.EventId;
import dev.roost.fanout.sql.Row;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code imports}. An import goes from staging to checking, and then to refused, to checked if it is a dry run,
 * or through applying to done. A step that keeps failing ends it as failed.
 *
 * @param applied the number of chunks that are
 * @param writeTime that of the ledger when the last of them was
 */
record Job(
        EventId id,
        Kind kind,
        Orphans orphans,
        boolean dryRun,
        String state,
        long rows,
        Map<Outcome, Long> outcomes,
        @Nullable String error,
        long chunks,
        long applied,
        long writeTime) {
    static Job read(Row row) throws SQLException {
        Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
        for (Outcome outcome : Outcome.values()) {
            outcomes.put(outcome, row.number(outcome.name()));
        }
        return new Job(
                row.id("id"),
                Kind.valueOf(row.text("kind")),
                Orphans.valueOf(row.text("orphans")),
                row.flag("dry_run"),
                row.text("state"),
                row.number("rows"),
                outcomes,
                row.textOrNull("error"),
                row.number("chunks"),
                row.number("applied"),
                row.number("write_time"));
    }

    long count(Outcome outcome) {
        return outcomes.getOrDefault(outcome, 0L);
    }

    boolean is(String... states) {
        return List.of(states).contains(state);
    }
}
