package dev.roost.timeline.feed;

import dev.roost.common.feed.Entry;
import dev.roost.common.feed.FeedTables;
import dev.roost.common.feed.Head;
import dev.roost.common.feed.HeadTable;
import dev.roost.common.feed.IdLists;
import dev.roost.common.feed.Ref;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.IdRange;
import dev.roost.common.kv.KvClient;
import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Rounds;
import dev.roost.common.service.ServiceSettings;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;

/** Follows the change log, and hands each request the feed as of a head that was read after the request arrived. */
@Component
@EnableConfigurationProperties(FeedSettings.class)
public final class LogFollower extends Rounds<LogFollower.Position> {
    /** Further behind than this, starting afresh is quicker than reading on. */
    private static final int MOST_ENTRIES_BEHIND = 5_000;

    private static final int MOST_ENTRIES_SKIPPED = 500;
    private static final long REST_NANOS_PER_CALLER = 30_000;
    private static final long LONGEST_REST_NANOS = 2_000_000;

    private final Revisions revisions = new Revisions();
    private final HeadTable heads;
    private final Store store;
    private final Feed.Meters meters;
    private final int tailSize;
    private final Duration roundTime;
    private @Nullable Position position;
    private long newestWriteTime;

    /** {@code imports} is as of the head, since a front that is read by that head's floor must not outlive the next. */
    record Position(Head head, Caches caches, int imports) {
        Position(Head head, Caches caches) {
            this(head, caches, caches.imports);
        }
    }

    LogFollower(HeadTable heads, Store store, FeedSettings settings, ServiceSettings service, MeterRegistry registry) {
        super(Duration.ofSeconds(1));
        this.heads = heads;
        this.store = store;
        meters = new Feed.Meters(registry);
        tailSize = settings.tailSize();
        // A request may wait for the round that is running and then for its own.
        roundTime = service.deadline().dividedBy(3);
    }

    public Feed feed(Deadline deadline) {
        return deadline.await(nextFeed(deadline), KvClient.NAME);
    }

    CompletableFuture<Feed> nextFeed(Deadline deadline) {
        return nextRound().thenApply(current -> new Feed(current, revisions, store, meters, deadline));
    }

    @Override
    protected Position round() {
        Head head = soundHead();
        newestWriteTime = head.writeTime();
        Position reached = position;
        Head left = reached == null ? head : reached.head();
        while (reached != null && !reached.head().equals(head)) {
            reached = readOn(reached, head);
            position = reached;
        }
        if (reached == null) {
            reached = startAt(head);
            keepRevisions(reached.caches().tables, left, head);
            position = reached;
        }
        return reached;
    }

    /** A catch-up costs as much as several pages. While those that it served are being answered, more gather for the next. */
    @Override
    protected void rest(int callers) {
        if (callers > 1) {
            LockSupport.parkNanos(Math.min(callers * REST_NANOS_PER_CALLER, LONGEST_REST_NANOS));
        }
    }

    private Head soundHead() {
        HeadTable.State state = heads.read(Deadline.after(roundTime));
        Head head = state.head();
        if (state.halt() == null && head != null && head.writeTime() >= newestWriteTime) {
            return head;
        }
        position = null;
        if (state.halt() != null) {
            throw Problem.rebuildRequired(state.halt().reason());
        }
        throw Problem.unavailable(
                head == null ? "the KV store holds no feed yet" : "the KV store has gone back in time");
    }

    /** Applies the next entries. Returns null if the log does not lead from {@code from} to {@code head}. */
    private @Nullable Position readOn(Position from, Head head) {
        Head reached = from.head();
        long behind = head.number() - reached.number();
        if (!reached.generation().equals(head.generation()) || behind <= 0 || behind > MOST_ENTRIES_BEHIND) {
            return null;
        }
        List<Entry> entries =
                store.entries(from.caches().tables, reached.number() + 1, head.number(), Deadline.after(roundTime));
        for (Entry entry : entries) {
            if (!from.caches().apply(entry)) {
                return null;
            }
            revisions.add(entry);
            reached = entry.head();
        }
        return entries.isEmpty() ? null : new Position(reached, from.caches());
    }

    /** Open streams outlive the caches, and still want the edits and deletes among the entries that were skipped. */
    private void keepRevisions(FeedTables tables, Head left, Head head) {
        Deadline deadline = Deadline.after(roundTime);
        long next = Math.max(left.number(), head.number() - MOST_ENTRIES_SKIPPED) + 1;
        while (next <= head.number()) {
            List<Entry> entries = store.entries(tables, next, head.number(), deadline);
            entries.forEach(revisions::add);
            next += Math.max(1, entries.size());
        }
    }

    private Position startAt(Head head) {
        FeedTables tables = new FeedTables(head.generation());
        IdLists.Scan all = new IdLists.Scan(List.of(tables.celebrities()), IdRange.ALL);
        List<Ref> celebrities = store.wholeList(all, Deadline.after(roundTime));
        return new Position(head, new Caches(tables, new Tail(tailSize, head.published()), celebrities));
    }
}
