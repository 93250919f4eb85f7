package dev.roost.common.feed;

import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import dev.roost.common.kv.Kv;
import dev.roost.common.kv.KvClient;
import dev.roost.common.kv.Writes;
import dev.roost.common.retry.Deadline;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * The key layout of one generation. {@link ListKind} has the tags of the id lists, and says which of them share their
 * owner's partitions.
 *
 * <pre>
 * table              partition             sort key  value
 * feed-GEN           tweet ID 0            1         {@link Tweet}
 * feed-GEN           tweet ID 0            0         {@link Tally}
 * feed-GEN           user USER 0           0         {@link User}
 * feed-GEN           user USER 0           1         {@link Profile}
 * feed-GEN           user USER 0           2 OTHER   the id of a follow; the limit on followees bounds these
 * feed-GEN           user USER SEGMENT     3 NAME    the id of the tweet in that segment that has this external id
 * feed-GEN           DEED USER OBJECT      0         the id of any other {@link Mark}
 * feed-GEN           OWNER SEGMENT         TAG ID    id list that shares
 * feed-GEN           TAG OWNER SEGMENT     TAG ID    id list that is apart
 * feed-GEN           celebrities           c ID      id list of promotions
 * feed-GEN-expiring  home USER TTL BUCKET  ID        {@link Packs}; a bucket spans one time to live
 * feed-GEN-expiring  log BUCKET            number    {@link Entry}
 * </pre>
 */
public final class FeedTables {
    /** Starts the name of every table of every generation. */
    public static final String PREFIX = "feed-";

    /** How long the change log is kept. */
    public static final Duration LOG_TTL = Duration.ofDays(1);

    /** A partition of full-sized entries stays under 100 MB. */
    private static final int LOG_BUCKET = 250;

    private static final long CLOCK_SKEW_SECONDS = Duration.ofHours(1).toSeconds();

    private static final String FIRST = "0";

    private final String durable;
    private final String expiring;

    public FeedTables(String generation) {
        durable = PREFIX + generation;
        expiring = durable + "-expiring";
    }

    /** Whether a table belongs to some generation. */
    public static boolean includes(String table) {
        return table.startsWith(PREFIX) && !table.equals(HeadTable.NAME);
    }

    public List<String> names() {
        return List.of(durable, expiring);
    }

    public void create(KvClient kv, Deadline deadline) {
        kv.createTable(durable, new Kv.TableSpec(false), deadline);
        kv.createTable(expiring, new Kv.TableSpec(true), deadline);
    }

    public Slot tweet(EventId id) {
        return new Slot(partition(Tally.none(id), FIRST), "1");
    }

    public Slot tally(EventId id) {
        return new Slot(partition(Tally.none(id), FIRST), "0");
    }

    public Slot user(UserId id) {
        return new Slot(partition(User.unknown(id), FIRST), "0");
    }

    public Slot profile(UserId id) {
        return new Slot(partition(User.unknown(id), FIRST), "1");
    }

    public Slot mark(Mark mark) {
        return mark.deed() == Mark.Deed.FOLLOW
                ? new Slot(partition(User.unknown(mark.user()), FIRST), "2" + mark.object())
                : new Slot(new Kv.Partition(durable, mark.deed() + " " + mark.user() + " " + mark.object()), "0");
    }

    /** An external id goes with its tweet's row in the author's list, so that it costs no partition of its own. */
    public Slot name(Owner author, EventId tweet, String externalId) {
        return name(author, author.lists().of(ListKind.TWEETS).segmentOf(tweet), externalId);
    }

    /** Wherever an external id may be: one place for each segment of the author's tweets. */
    public List<Slot> names(Owner author, String externalId) {
        return author.lists().of(ListKind.TWEETS).segments(IdRange.ALL).stream()
                .map(segment -> name(author, segment, externalId))
                .toList();
    }

    private Slot name(Owner author, String segment, String externalId) {
        return new Slot(partition(author, segment), "3" + externalId);
    }

    private Kv.Partition partition(Owner owner, String segment) {
        return new Kv.Partition(durable, owner.key() + " " + segment);
    }

    public IdLists.Part celebrities() {
        return new IdLists.Part(new Kv.Partition(durable, "celebrities"), 'c');
    }

    /** Where the row {@code id} of a list is. */
    public IdLists.Part segment(Owner owner, ListKind kind, EventId id) {
        return segment(owner, kind, owner.lists().of(kind).segmentOf(id));
    }

    /** A range above all that was ever added costs no query. */
    public IdLists.Scan list(Owner owner, ListKind kind, IdRange range) {
        return new IdLists.Scan(
                owner.lists().of(kind).segments(range).stream()
                        .map(name -> segment(owner, kind, name))
                        .toList(),
                range);
    }

    private IdLists.Part segment(Owner owner, ListKind kind, String segment) {
        Kv.Partition shared = partition(owner, segment);
        return new IdLists.Part(
                kind.storage == ListKind.Storage.SHARED
                        ? shared
                        : new Kv.Partition(durable, kind.tag + " " + shared.key()),
                kind.tag);
    }

    /**
     * Adds pushed tweets, oldest first. A row is relied on from its ids' time, which lies ahead after a clock has stepped
     * back. It outlives that span by a margin for clock skew.
     */
    public void push(Writes writes, UserId reader, List<Ref> tweets, long ttlSeconds, Instant now) {
        for (List<Ref> pack : Packs.cut(tweets, id -> bucketOf(id, ttlSeconds))) {
            EventId last = pack.get(pack.size() - 1).id();
            long ahead = Math.max(0, TimeUnit.MILLISECONDS.toSeconds(last.epochMillis()) - now.getEpochSecond());
            int kept = Math.toIntExact(ahead + ttlSeconds + CLOCK_SKEW_SECONDS);
            writes.add(homeBucket(reader, ttlSeconds, bucketOf(last, ttlSeconds)), Packs.row(pack, kept));
        }
    }

    /** A range no longer than the time to live takes two partitions at most. */
    public List<Kv.Partition> home(UserId reader, long ttlSeconds, IdRange range) {
        return LongStream.rangeClosed(bucketOf(range.above(), ttlSeconds), bucketOf(range.upTo(), ttlSeconds))
                .mapToObj(bucket -> homeBucket(reader, ttlSeconds, bucket))
                .toList();
    }

    private static long bucketOf(EventId id, long ttlSeconds) {
        return id.epochMillis() / TimeUnit.SECONDS.toMillis(ttlSeconds);
    }

    private Kv.Partition homeBucket(UserId reader, long ttlSeconds, long bucket) {
        return new Kv.Partition(expiring, "home " + reader + " " + ttlSeconds + " " + bucket);
    }

    public void log(Writes writes, Head head, byte[] entry) {
        writes.add(logBucket(head.number()), new Kv.Row(key(head.number()), entry, head.writeTime(), (int)
                LOG_TTL.toSeconds()));
    }

    /** The entries from {@code first} to {@code last}, or to the end of the partition that holds the first. */
    public Kv.Query log(long first, long last) {
        return new Kv.Query(logBucket(first), key(first), key(last), false, LOG_BUCKET);
    }

    private Kv.Partition logBucket(long number) {
        return new Kv.Partition(expiring, "log " + number / LOG_BUCKET);
    }

    private static byte[] key(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }
}
