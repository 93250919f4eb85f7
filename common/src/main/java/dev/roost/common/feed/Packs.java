package dev.roost.common.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.f4b6a3.ulid.Ulid;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import dev.roost.common.kv.Kv;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * The rows of a reader's {@code home} list, each a pack of tweets that were pushed together. A pack's key follows from its
 * exact contents, so a repeated push changes nothing, and one that is packed otherwise overwrites nothing.
 *
 * <pre>
 * sort key  the newest id, then a digest of the value if there are several
 * value     for each tweet: its id, the length of its author's id, and that id
 * </pre>
 *
 * Packs overlap, but none crosses the end of a slot of time. That tells a read how far it has to go.
 */
public final class Packs {
    private static final int SLOT_BITS = 14;
    private static final int MOST_TWEETS = 64;
    private static final int MOST_ROWS = 1_000;
    private static final int ID_BYTES = 16;

    private Packs() {}

    /** Cuts tweets, oldest first, into packs. None holds two that are in different {@code partitions}. */
    static List<List<Ref>> cut(List<Ref> tweets, ToLongFunction<EventId> partitions) {
        List<List<Ref>> packs = new ArrayList<>(1);
        int start = 0;
        for (int end = 1; end <= tweets.size(); end++) {
            EventId first = tweets.get(start).id();
            if (end == tweets.size()
                    || end - start == MOST_TWEETS
                    || tweets.get(end).id().isAbove(endOfSlot(first))
                    || partitions.applyAsLong(tweets.get(end).id()) != partitions.applyAsLong(first)) {
                packs.add(tweets.subList(start, end));
                start = end;
            }
        }
        return packs;
    }

    static Kv.Row row(List<Ref> pack, int ttlSeconds) {
        int size = 0;
        for (Ref tweet : pack) {
            size += ID_BYTES + 1 + tweet.user().value().length();
        }
        ByteBuffer value = ByteBuffer.allocate(size);
        for (Ref tweet : pack) {
            byte[] author = tweet.user().value().getBytes(UTF_8);
            tweet.id().putInto(value).put((byte) author.length).put(author);
        }
        EventId newest = pack.get(pack.size() - 1).id();
        ByteBuffer key = newest.putInto(ByteBuffer.allocate(pack.size() == 1 ? ID_BYTES : ID_BYTES + Long.BYTES));
        if (key.hasRemaining()) {
            key.putLong(UUID.nameUUIDFromBytes(value.array()).getLeastSignificantBits());
        }
        return new Kv.Row(key.array(), value.array(), TimeUnit.MILLISECONDS.toMicros(newest.epochMillis()), ttlSeconds);
    }

    /** The first {@code limit} tweets in {@code range}. The partitions hold rising ids, and are read only as needed. */
    public static List<Ref> read(
            Function<Kv.Query, List<Kv.Item>> store,
            List<Kv.Partition> partitions,
            IdRange range,
            Direction direction,
            int limit) {
        boolean descending = direction == Direction.OLDER;
        NavigableMap<EventId, Ref> found = new TreeMap<>(direction.order());
        for (int i = 0; i < partitions.size() && found.size() < limit; i++) {
            Kv.Partition partition = partitions.get(descending ? partitions.size() - 1 - i : i);
            byte[] from = key(range.above().next());
            byte[] to = key(endOfSlot(range.upTo()).next());
            for (int rows = Math.min(limit, MOST_TWEETS) + 1; ; rows = Math.min(2 * rows, MOST_ROWS)) {
                List<Kv.Item> packs = store.apply(new Kv.Query(partition, from, to, descending, rows));
                packs.forEach(pack -> unpack(pack, range, found));
                if (packs.size() < rows) {
                    break;
                }
                byte[] last = packs.get(rows - 1).sort();
                EventId newest = EventId.from(ByteBuffer.wrap(last));
                // An unread pack holds nothing above the last one's key, and nothing below its slot.
                if (found.headMap(descending ? newest : startOfSlot(newest), descending)
                                .size()
                        >= limit) {
                    break;
                }
                from = descending ? from : last;
                to = descending ? last : to;
            }
        }
        return found.values().stream().limit(limit).toList();
    }

    private static void unpack(Kv.Item pack, IdRange range, Map<EventId, Ref> found) {
        ByteBuffer value = ByteBuffer.wrap(pack.value());
        while (value.hasRemaining()) {
            EventId id = EventId.from(value);
            byte[] author = new byte[Byte.toUnsignedInt(value.get())];
            value.get(author);
            if (range.contains(id)) {
                found.put(id, new Ref(id, new UserId(new String(author, UTF_8))));
            }
        }
    }

    private static byte[] key(EventId id) {
        return id.putInto(ByteBuffer.allocate(ID_BYTES)).array();
    }

    private static EventId startOfSlot(EventId id) {
        return EventId.firstAt(id.epochMillis() >> SLOT_BITS << SLOT_BITS);
    }

    private static EventId endOfSlot(EventId id) {
        return EventId.of(Ulid.max(id.epochMillis() | ((1L << SLOT_BITS) - 1)));
    }
}
