package dev.roost.fanout.imports;

import dev.roost.common.feed.Listing;
import dev.roost.common.retry.Deadline;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.sql.Row;
import dev.roost.fanout.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses a staged import whole, or lets it be applied. It is one transaction, which another instance can do again. */
final class Check {
    /** A chunk holds the ledger's lock, and live writes are published behind it. */
    private static final int CHUNK_PARTITIONS = 350;

    private static final int CHUNK_CHARS = 200_000;

    private static final String MARK_ORPHANS = """
            update import_rows child set error = 'the tweet that it names is neither in Roost nor a good row of this file.'
              || ' Import that first, or choose what becomes of such rows with --orphans'
            where import = ? and target is not null and host is null
              and (select 1 from import_rows where import = child.import and key = child.target limit 1) is null
              and case when strpos(target, ' ') = 0 then (select 1 from tweets where id = child.target::uuid)
                else (select 1 from tweets where author = split_part(child.target, ' ', 1)
                  and external_id = substr(child.target, strpos(child.target, ' ') + 1) limit 1) end is null""";

    /**
     * Each row has one target at most, so the walk ends. It never reaches rows that name each other in a circle. A row's
     * host is the owner of its conversation's first tweet, unless someone on the way there has rows to fill a segment.
     */
    private static final String PLACE_BELOW_TARGETS = """
            with recursive large as materialized (
              select owner from import_rows where import = ? group by owner having count(*) > ?),
            placed (place, key, millis, depth, host) as (
              select child.ctid, child.key, greatest(child.millis, parent.millis), 1,
                case when child.owner not in (select * from large) and parent.owner not in (select * from large)
                  then parent.owner end
              from import_rows child
              left join lateral (select * from import_rows where import = child.import and key = child.target limit 1) parent
                on true
              where child.import = ? and child.target is not null and parent.target is null
              union all
              select child.place, child.key, greatest(child.millis, parent.millis), parent.depth + 1,
                case when child.owner not in (select * from large) then parent.host end
              from placed parent,
                lateral (select ctid as place, * from import_rows where import = ? and target = parent.key offset 0) child)
            update import_rows set millis = placed.millis, depth = placed.depth, host = placed.host
            from placed where ctid = place""";

    private static final String MARK_CIRCLES = """
            update import_rows set error = 'it answers or retweets itself, or a row that does so by way of others'
            where import = ? and target is not null and depth = 0""";

    /**
     * Lists are cut into segments as rows are added in rising order, so rows go by time. But a chunk costs much less if it
     * has few authors, and holds replies together with what they answer. So where an author's tweets are too few to fill a
     * segment they go together, with the conversations below them. Each of those authors' oldest goes ahead of all that,
     * unless nothing else of theirs could, as a list takes a further partition for a row that is older than all before.
     */
    private static final String IN_ORDER = """
            with owners as materialized (
              select owner, count(*) <= ? as small,
                case when bool_or(host is not null) then min(millis) filter (where target is null) end as oldest
              from import_rows where import = ? group by owner)
            select body, target is not null as depends, host is not null as hosted,
              (target is null and small and millis = oldest) is true as ahead
            from import_rows join owners using (owner) where import = ?
            order by ahead desc, case when target is null and small then owner else host end, millis, depth, line""";

    private final Job job;
    private final Connection connection;
    private final List<String> chunk = new ArrayList<>();
    private int chars;
    private int weight;
    private long chunks;
    private long planned;

    private Check(Job job, Connection connection) {
        this.job = job;
        this.connection = connection;
    }

    static void run(Database database, Job job, int maxFollowees) {
        database.transaction(
                Deadline.after(Imports.LONG_TIME), connection -> new Check(job, connection).run(maxFollowees));
    }

    private boolean run(int maxFollowees) throws SQLException {
        if (!any("select from imports where id = ? and state = 'checking' for update skip locked", job.id())) {
            return false;
        }
        update("select set_config('jit', 'off', true), set_config('work_mem', '32MB', true)");
        long rows = query(
                        "select sum(size) as rows from import_chunks where import = ?",
                        row -> row.number("rows"),
                        job.id())
                .get(0);
        boolean complete = any(
                "select from import_chunks where import = ? having count(*) = ? and coalesce(max(number), -1) = ?",
                job.id(),
                job.chunks(),
                job.chunks() - 1);
        String error = !complete
                ? "the staged chunks are not numbered 0 to " + (job.chunks() - 1)
                : job.kind() == Kind.FOLLOWS ? pastFolloweeLimit(maxFollowees) : null;
        boolean passes = error == null && (job.kind().edges != null || rowsAreGood());
        chunks = job.chunks();
        planned = rows;
        if (passes && !job.dryRun() && job.kind().edges == null) {
            makeChunks();
        }
        String state = !passes ? "refused" : job.dryRun() ? "checked" : chunks == 0 ? "done" : "applying";
        update(
                "update imports set state = ?, error = ?, rows = ?, duplicate = ?, chunks = ?, due_at = now() where id = ?",
                state,
                error,
                rows,
                rows - planned,
                chunks,
                job.id());
        return true;
    }

    private boolean rowsAreGood() throws SQLException {

        if (job.kind() == Kind.TWEETS) {
            update(PLACE_BELOW_TARGETS, job.id(), Listing.SEGMENT_ROWS, job.id(), job.id());
            update(MARK_CIRCLES, job.id());
        }
        if (job.orphans() == Orphans.REFUSE) {
            update(MARK_ORPHANS, job.id());
        }
        return !any("select from import_rows where import = ? and error is not null limit 1", job.id());
    }

    private void makeChunks() throws SQLException {
        update("delete from import_chunks where import = ?", job.id());
        chunks = 0;
        planned = 0;
        Statements.stream(
                connection,
                IN_ORDER,
                row -> add(row.text("body"), partitionsOf(row)),
                Listing.SEGMENT_ROWS,
                job.id(),
                job.id());
        if (!chunk.isEmpty()) {
            endChunk();
        }
        update("delete from import_rows where import = ?", job.id());
    }

    /** About how many a row writes: its own, its author's if that is not the chunk's, and its target's likewise. */
    private static int partitionsOf(Row row) throws SQLException {
        return row.flag("hosted") || row.flag("ahead") ? 2 : row.flag("depends") ? 3 : 1;
    }

    private void add(String row, int partitions) throws SQLException {
        chunk.add(row);
        weight += partitions;
        chars += row.length();
        if (weight >= CHUNK_PARTITIONS || chars >= CHUNK_CHARS) {
            endChunk();
        }
    }

    private void endChunk() throws SQLException {
        update("insert into import_chunks values (?, ?, ?, ?::text[])", job.id(), chunks++, chunk.size(), chunk);
        planned += chunk.size();
        chunk.clear();
        chars = 0;
        weight = 0;
    }

    /** A cheap count that includes repeats finds the suspects; only their follows are then counted exactly. */
    private @Nullable String pastFolloweeLimit(int limit) throws SQLException {
        return query(
                        """
                        with staged as not materialized (
                          select split_part(edge, ' ', 1) as follower, split_part(edge, ' ', 2) as followee
                          from import_chunks, unnest(rows) edge where import = ?),
                        suspects as materialized (
                          select follower from (select follower, count(*) as staged from staged group by follower) counts
                          where staged + coalesce((select (lists -> 'g' ->> 0)::bigint from users where id = follower), 0) > ?),
                        merged as (
                          select follower, followee, true as staged from staged
                          where exists (select from suspects) and follower in (select follower from suspects)
                          union all select follower, followee, false from suspects join follows using (follower))
                        select follower, count(*) from (
                          select follower, bool_and(staged) as added from merged group by follower, followee) pairs
                        group by follower having count(*) > ? and bool_or(added) order by follower limit 1""",
                        row -> "%s would follow %d users, and the limit is %d (ROOST_MAX_FOLLOWEES)"
                                .formatted(row.text("follower"), row.number("count"), limit),
                        job.id(),
                        limit,
                        limit)
                .stream()
                .findFirst()
                .orElse(null);
    }

    private boolean any(String sql, @Nullable Object... values) throws SQLException {
        return !query(sql, row -> true, values).isEmpty();
    }

    private void update(String sql, @Nullable Object... values) throws SQLException {
        any(sql, values);
    }

    private <T> List<T> query(String sql, Row.Reader<T> reader, @Nullable Object... values) throws SQLException {
        return Statements.query(connection, sql, reader, values);
    }
}
