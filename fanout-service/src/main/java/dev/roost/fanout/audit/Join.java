package dev.roost.fanout.audit;

import dev.roost.common.feed.Counted;
import dev.roost.common.feed.Ref;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.views.TweetView;
import dev.roost.fanout.sql.Statements;
import dev.roost.fanout.tweets.TweetTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The definition of a home timeline, in SQL over the ledger. It shares no code with the way that timelines are read. */
final class Join {
    /** The older entries that a retweet is compared with. */
    private static final int LOOKED_BACK = 40;

    /**
     * Only the authors with the newest entries can have a part in a page. Sets are tested with {@code in}, which hashes
     * them whatever the statistics say. A join may be planned as a loop over both sides. Whoever has posted or is followed
     * has a row in {@code users}.
     */
    private static final String SQL = """
            with given (reader, newest, most) as (select ?::text collate "C", ?::uuid, ?::integer),
            followed as (select followee as id from follows where follower = (select reader from given)),
            shunned as (
              select muted from mutes where muter = (select reader from given)
              union all select blocked from blocks where blocker = (select reader from given)
              union all select blocker from blocks where blocked = (select reader from given)),
            shown as not materialized (
              select id from users where standing = 'ACTIVE' and id not in (select * from shunned)),
            entries as not materialized (
              select * from tweets t where id <= (select newest from given) and text is not null
                and (retweet_of is null or (select true from tweets o where o.id = t.retweet_of and o.text is not null
                  and (select true from shown where id = o.author)))
                and (reply_to is null or author = (select reader from given)
                  or reply_to_user in (author, (select reader from given))
                  or (reply_to_user in (select * from followed) and (select true from shown where id = reply_to_user)))),
            authors as (
              select id from (select id from followed union all select reader from given) a
              where (select true from shown where id = a.id)
              order by (select id from entries where author = a.id order by id desc limit 1) desc nulls last
              limit (select most from given)),
            passing as (
              select t.*, coalesce(t.retweet_of, t.id) as shows, row_number() over (order by t.id desc) as place,
                ('x' || translate(left(t.id::text, 13), '-', ''))::bit(48)::bigint as millis
              from (
                select t.* from authors a,
                  lateral (select * from entries where author = a.id order by id desc limit ?) t
                order by t.id desc limit (select most from given)) t)
            select *, retweet_of is not null and exists (
              select from passing older where older.place between entry.place + 1 and entry.place + 40
                and older.millis >= entry.millis - 86400000 and older.shows = entry.shows) as repeats
            from passing entry where place <= ? order by place""";

    private record Passing(Counted entry, boolean repeats) {}

    private Join() {}

    /** The first {@code limit} entries at or below {@code upTo}, newest first. The connection holds one snapshot. */
    static List<TweetView> home(Connection connection, UserId reader, EventId upTo, int limit) throws SQLException {
        List<Counted> entries = new ArrayList<>();
        List<Passing> rows;
        EventId rest = upTo;
        do {
            int read = limit + LOOKED_BACK;
            rows = Statements.query(
                    connection,
                    SQL,
                    row -> new Passing(TweetTable.read(row), row.flag("repeats")),
                    reader,
                    rest,
                    read,
                    read,
                    limit);
            for (Passing row : rows) {
                rest = row.entry().tweet().id().previous();
                if (!row.repeats() && entries.size() < limit) {
                    entries.add(row.entry());
                }
            }
        } while (rows.size() == limit && entries.size() < limit);
        return withOriginals(connection, entries);
    }

    private static List<TweetView> withOriginals(Connection connection, List<Counted> entries) throws SQLException {
        Statements reads = new Statements();
        List<Counted> originals = TweetTable.select(
                reads,
                entries.stream()
                        .flatMap(entry -> Stream.ofNullable(entry.tweet().retweetOf()))
                        .map(Ref::id)
                        .collect(Collectors.toSet()));
        reads.run(connection);
        Map<EventId, Counted> byId =
                originals.stream().collect(Collectors.toMap(row -> row.tweet().id(), row -> row));
        return entries.stream()
                .map(entry -> TweetView.of(
                        entry,
                        entry.tweet().retweetOf() == null
                                ? null
                                : byId.get(entry.tweet().shows()),
                        null))
                .toList();
    }
}
