package dev.roost.timeline.feed;

import dev.roost.common.feed.Counted;
import dev.roost.common.feed.Entry;
import dev.roost.common.feed.FeedTables;
import dev.roost.common.feed.IdLists;
import dev.roost.common.feed.Packs;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Slot;
import dev.roost.common.feed.Tally;
import dev.roost.common.feed.Tweet;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.kv.Kv;
import dev.roost.common.kv.KvClient;
import dev.roost.common.retry.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Reads the feed's rows from the KV store. */
@Component
final class Store {
    /** Entries of the largest size still fit one reply. */
    private static final int ENTRIES_PER_READ = 32;

    private final KvClient kv;

    Store(KvClient kv) {
        this.kv = kv;
    }

    /** For each key, what {@code value} makes of its row or of the lack of one. */
    <K, R, V> List<V> rows(
            List<K> keys,
            Function<K, Slot> slot,
            Class<R> type,
            BiFunction<K, Optional<R>, V> value,
            Deadline deadline) {
        return each(
                keys,
                key -> slot.apply(key).query(),
                (key, rows) -> value.apply(key, slot.apply(key).in(rows, type)),
                deadline);
    }

    List<Optional<Counted>> tweets(FeedTables tables, List<EventId> ids, Deadline deadline) {
        return each(
                ids,
                id -> tables.tweet(id).queryWith(tables.tally(id)),
                (id, rows) -> tables.tweet(id)
                        .in(rows, Tweet.class)
                        .map(tweet -> new Counted(
                                tweet, tables.tally(id).in(rows, Tally.class).orElseGet(() -> Tally.none(id)))),
                deadline);
    }

    private <K, V> List<V> each(
            List<K> keys, Function<K, Kv.Query> query, BiFunction<K, List<Kv.Item>, V> value, Deadline deadline) {
        List<List<Kv.Item>> found =
                whileTablesLast(() -> kv.query(keys.stream().map(query).toList(), deadline));
        return IntStream.range(0, keys.size())
                .mapToObj(i -> value.apply(keys.get(i), found.get(i)))
                .toList();
    }

    List<List<Ref>> lists(List<IdLists.Scan> scans, Direction direction, int limit, Deadline deadline) {
        return whileTablesLast(() -> IdLists.read(kv, scans, direction, limit, deadline));
    }

    List<Ref> packs(List<Kv.Partition> partitions, IdRange range, Direction direction, int limit, Deadline deadline) {
        return whileTablesLast(() ->
                Packs.read(query -> kv.query(List.of(query), deadline).get(0), partitions, range, direction, limit));
    }

    List<Ref> wholeList(IdLists.Scan scan, Deadline deadline) {
        return whileTablesLast(() -> IdLists.readAll(kv, scan, deadline));
    }

    /** Some of the entries from {@code first} to {@code last}, up to any gap. */
    List<Entry> entries(FeedTables tables, long first, long last, Deadline deadline) {
        Kv.Query query = tables.log(first, Math.min(last, first + ENTRIES_PER_READ - 1));
        List<Entry> entries = new ArrayList<>();
        for (Kv.Item item :
                whileTablesLast(() -> kv.query(List.of(query), deadline)).get(0)) {
            Entry entry = Entry.decode(item.value());
            if (entry.head().number() == first + entries.size()) {
                entries.add(entry);
            }
        }
        return entries;
    }

    /** Whatever the KV store refuses, such as a table that is gone, is no fault of the reader's, and never a 404. */
    private static <T> T whileTablesLast(Supplier<T> read) {
        MustWait.unlessThreadMay();
        try {
            return read.get();
        } catch (Problem problem) {
            throw problem.status() < 500
                    ? Problem.unavailable("the feed cannot be read: " + problem.detail())
                    : problem;
        }
    }
}
