package dev.roost.fanout.imports;

import static dev.roost.fanout.sql.Statements.column;

import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.retry.Deadline;
import dev.roost.fanout.cleaning.Sweep;
import dev.roost.fanout.ledger.Leases;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.sql.Statements;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * The tables {@code imports}, {@code import_chunks} and {@code import_rows}. Edges are applied in the chunks that they came
 * in. Other rows wait in {@code import_rows}, until the {@link Check} makes new chunks of them.
 */
@Component
public final class Imports implements Sweep {
    /** For a statement that goes through all the rows of an import. */
    static final Duration LONG_TIME = Duration.ofHours(2);

    private static final int MOST_BAD_ROWS = 1_000;

    private final Database database;
    private final Leases leases;

    record BadRow(long line, String reason) {}

    /** A chunk as it came. Its {@code staged} rows are none for edges, and else one for each line. */
    record Chunk(Kind kind, int number, List<Long> lines, List<String> rows, List<Staged> staged) {}

    Imports(Database database, Leases leases) {
        this.database = database;
        this.leases = leases;
    }

    /** Returns false if the import is past staging. The row's lock keeps a chunk from slipping in behind the check. */
    boolean stage(EventId id, Chunk chunk, Deadline deadline) {
        boolean edges = chunk.kind().edges != null;
        return !database.query(
                        deadline,
                        """
                        with open as (
                          insert into imports (id, kind) values (?, ?) on conflict (id) do update set due_at = now()
                          where imports.state = 'staging' and imports.kind = excluded.kind returning id),
                        chunk as (
                          insert into import_chunks select id, ?, ?, ?::text[] from open on conflict do nothing returning import),
                        staged as (
                          insert into import_rows select import, given.*
                          from chunk, unnest(?::bigint[], ?::text[], ?::text[], ?::bigint[], ?::text[], ?::text[], ?::text[]) given
                          on conflict do nothing)
                        select from open""",
                        row -> true,
                        id,
                        chunk.kind().name(),
                        chunk.number(),
                        chunk.rows().size(),
                        edges ? chunk.rows() : List.of(),
                        edges ? List.of() : chunk.lines(),
                        edges ? List.of() : bodies(chunk),
                        column(chunk.staged(), Staged::owner),
                        column(chunk.staged(), Staged::millis),
                        column(chunk.staged(), Staged::key),
                        column(chunk.staged(), Staged::target),
                        column(chunk.staged(), Staged::error))
                .isEmpty();
    }

    /** A bad row has no owner whose erasure would find it, so its text is not kept. */
    private static List<String> bodies(Chunk chunk) {
        return IntStream.range(0, chunk.rows().size())
                .mapToObj(i ->
                        chunk.staged().get(i).error() == null ? chunk.rows().get(i) : "")
                .toList();
    }

    void submit(EventId id, int chunks, Orphans orphans, boolean dryRun, Deadline deadline) {
        database.update(deadline, """
                insert into imports (id, state, chunks, orphans, dry_run)
                select ?, 'checking', ?, ?, ? where not exists (select from imports where id = ? and state <> 'staging')
                on conflict (id) do update set state = 'checking', chunks = excluded.chunks, orphans = excluded.orphans,
                  dry_run = excluded.dry_run, due_at = now()
                where imports.state = 'staging'""", id, chunks, orphans.name(), dryRun, id);
    }

    Optional<Job> find(EventId id, Deadline deadline) {
        return database
                .query(deadline, "select * from imports where id = ? and state <> 'dropped'", Job::read, id)
                .stream()
                .findFirst();
    }

    List<BadRow> badRows(EventId id, long afterLine, Deadline deadline) {
        return database.query(
                deadline,
                "select line, error from import_rows where import = ? and line > ? and error is not null order by line limit ?",
                row -> new BadRow(row.number("line"), row.text("error")),
                id,
                afterLine,
                MOST_BAD_ROWS);
    }

    void drop(EventId id, Deadline deadline) {
        database.update(deadline, "update imports set state = 'dropped' where id = ? and state <> 'applying'", id);
    }

    /**
     * Leases the next step. One import is finished before another is checked, so each check sees what the others brought.
     * A dry run does not wait for that. A check outlasts its lease, and holds the row's lock instead.
     */
    Optional<Job> claim() {
        return database.query(database.deadline(), """
                        update imports set due_at = now() + make_interval(secs => ?) where id = (
                          select id from imports where due_at <= now() and id = (
                            select id from imports where state in ('checking', 'applying') order by not dry_run, state, id limit 1)
                          for update skip locked)
                        returning *""", Job::read, leases.seconds()).stream()
                .findFirst();
    }

    /** Empty if another instance has applied the chunk meanwhile. */
    Optional<List<String>> nextChunk(Job job) {
        String sql = "select rows from import_chunks where import = ? and number = ?";
        return database.query(database.deadline(), sql, row -> row.texts("rows"), job.id(), job.applied()).stream()
                .findFirst();
    }

    /** Under the ledger's lock: empty if the chunk is applied already. */
    static List<Boolean> stillWaits(Statements reads, Job job) {
        return reads.query(
                "select from import_chunks where import = ? and number = ?", row -> true, job.id(), job.applied());
    }

    /** Removes the chunk in the transaction that applies it, so that it counts once. */
    static void finishChunk(Statements writes, Job job, List<Outcome> outcomes, long writeTime) {
        writes.update("delete from import_chunks where import = ? and number = ?", job.id(), job.applied());
        writes.update(
                """
                update imports set applied = applied + 1, imported = imported + ?, duplicate = duplicate + ?,
                  blocked = blocked + ?, deleted = deleted + ?, orphan = orphan + ?, write_time = ?,
                  due_at = now(), state = case when applied + 1 = chunks then 'done' else state end
                where id = ?""",
                Collections.frequency(outcomes, Outcome.IMPORTED),
                Collections.frequency(outcomes, Outcome.DUPLICATE),
                Collections.frequency(outcomes, Outcome.BLOCKED),
                Collections.frequency(outcomes, Outcome.DELETED),
                Collections.frequency(outcomes, Outcome.ORPHAN),
                writeTime,
                job.id());
    }

    /** Ends an import, unless another instance has moved it on. Its remaining rows go, so that no erasure misses them. */
    void fail(Job job, String error) {
        database.update(Deadline.after(LONG_TIME), """
                with failed as (
                  update imports set state = 'failed', error = ?, due_at = now()
                  where id = ? and state = ? and applied = ? returning id),
                chunks as (delete from import_chunks where import = (select id from failed))
                delete from import_rows where exists (select from failed) and import = (select id from failed)""", error, job.id(), job.state(), job.applied());
    }

    /**
     * Takes a user's rows out of the imports that began by {@code time} and wait. Returns false if one of those is running,
     * and so still has rows that it is going to leave out.
     */
    public boolean forget(UserId user, Instant time) {
        if (anyRunsFrom(time)) {
            return false;
        }
        database.update(Deadline.after(LONG_TIME), """
                with waiting as (
                  select id from imports where created_at <= ?::timestamptz and state not in ('checking', 'applying')),
                edges as (
                  update import_chunks
                  set rows = array(select edge from unnest(rows) edge where ?::text <> all(string_to_array(edge, ' ')))
                  where import in (select id from waiting)
                    and exists (select from unnest(rows) edge where ?::text = any(string_to_array(edge, ' '))))
                delete from import_rows where owner = ? and import in (select id from waiting)""", time.toString(), user, user, user);
        // One may have been submitted meanwhile, with its rows.
        return !anyRunsFrom(time);
    }

    private boolean anyRunsFrom(Instant time) {
        String sql = "select from imports where created_at <= ?::timestamptz and state in ('checking', 'applying')";
        return !database.query(database.deadline(), sql, row -> true, time.toString())
                .isEmpty();
    }

    /** Finished imports, and those abandoned while staging, are kept for a day. */
    @Override
    public boolean sweep() {
        return !database.query(Deadline.after(LONG_TIME), """
                        with gone as (
                          delete from imports where id = (
                            select id from imports where state = 'dropped'
                              or (state not in ('checking', 'applying') and due_at < now() - interval '1 day')
                            limit 1 for update skip locked)
                          returning id),
                        staged as (delete from import_rows where exists (select from gone) and import = (select id from gone))
                        select from gone""", row -> true).isEmpty();
    }
}
