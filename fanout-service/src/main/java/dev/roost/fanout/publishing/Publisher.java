package dev.roost.fanout.publishing;

import static java.util.Objects.requireNonNull;

import dev.roost.common.feed.FeedTables;
import dev.roost.common.feed.Head;
import dev.roost.common.feed.HeadTable;
import dev.roost.common.http.Problem;
import dev.roost.common.kv.Kv;
import dev.roost.common.kv.KvClient;
import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Rounds;
import dev.roost.common.service.ServiceSettings;
import dev.roost.fanout.ledger.Commit;
import dev.roost.fanout.ledger.Ledger;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.track.ActiveTrack;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Copies entries to the KV store: their rows and themselves, then the head. Every instance of the active track does, with no leader, since
 * each write is repeatable. A round starts from the head that it finds, and only if the ledger leads on from there.
 * Other tracks only read the head.
 */
@Component
public final class Publisher extends Rounds<Optional<Head>> implements Ledger.Outlet {
    public static final String LOST_GENERATION = "the KV store lost the tables that a rebuild was filling";

    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);
    private static final Duration WATCH_PAUSE = Duration.ofMillis(5);
    private static final Duration RECORD_INTERVAL = Duration.ofMillis(200);

    private final ActiveTrack track;
    private final Database database;
    private final KvClient kv;
    private final HeadTable heads;
    private final Clock clock;
    private final Duration callTime;
    private Deadline nextRecord = Deadline.after(Duration.ZERO);
    private @Nullable Publication lastRecord;
    private final AtomicReference<@Nullable Commit> handedIn = new AtomicReference<>();
    private volatile @Nullable Head seen;
    private volatile @Nullable String halted;
    private volatile @Nullable String lostGeneration;

    Publisher(
            ActiveTrack track, Database database, KvClient kv, HeadTable heads, Clock clock, ServiceSettings settings) {
        super(Duration.ofMillis(250));
        this.track = track;
        this.database = database;
        this.kv = kv;
        this.heads = heads;
        this.clock = clock;
        callTime = settings.deadline().dividedBy(3);
    }

    @Override
    public int getPhase() {
        return Ledger.LAST_PHASE;
    }

    @Override
    public boolean show(Commit commit, Deadline deadline) {
        handedIn.set(commit);
        return awaitVisible(commit.head().writeTime(), deadline);
    }

    /** Waits a short while for a head that covers {@code writeTime}, checked against the ledger after this call began. */
    public boolean awaitVisible(long writeTime, Deadline deadline) {
        Deadline patience = deadline.atMost(LONGEST_WAIT);
        while (!patience.hasPassed() && !Thread.currentThread().isInterrupted()) {
            if (headOf(nextRound(), patience)
                    .filter(head -> head.writeTime() >= writeTime)
                    .isPresent()) {
                return true;
            }
            if (!track.isActive()) {
                LockSupport.parkNanos(WATCH_PAUSE.toNanos());
            }
        }
        return false;
    }

    private static Optional<Head> headOf(Future<Optional<Head>> round, Deadline deadline) {
        try {
            return deadline.atMost(LONGEST_WAIT).await(round, "the publisher");
        } catch (RuntimeException failedRound) {
            // The loop logs it. To a caller, what is committed is only not visible yet.
            return Optional.empty();
        }
    }

    /** Waits a short while until a head that covers {@code writeTime} has been seen, which may have been long ago. */
    public boolean awaitReached(long writeTime, Deadline deadline) {
        if (!hasReached(writeTime)) {
            headOf(runningRound(), deadline);
        }
        return hasReached(writeTime) || awaitVisible(writeTime, deadline);
    }

    /** Whether it has been seen by now. */
    boolean hasReached(long writeTime) {
        Head head = seen;
        return head != null && head.writeTime() >= writeTime;
    }

    /** Whether a generation's tables were gone when the head was to move there. */
    public boolean hasLost(String generation) {
        return generation.equals(lostGeneration);
    }

    /** The last sound head that this instance saw. */
    public @Nullable Head head() {
        return seen;
    }

    /** Why the feed must be rebuilt, if it must. */
    public @Nullable String halted() {
        return halted;
    }

    @Override
    protected Optional<Head> round() {
        HeadTable.State state = heads.read(Deadline.after(callTime));
        Head head = state.head();
        Backlog backlog = backlogFrom(head);
        if (!track.isActive()) {
            return watch(state, backlog);
        }
        if (backlog.isOpening(head)) {
            return openOrHalt(state, backlog.record());
        }
        String mismatch = state.halt() == null
                ? backlog.mismatch(head, seen)
                : state.halt().reason();
        if (mismatch != null) {
            halt(state, backlog.record(), mismatch);
            return Optional.empty();
        }
        return Optional.of(publish(requireNonNull(head), backlog));
    }

    /** A commit that has just followed on from the head needs no reading back, while the last reading is fresh. */
    private Backlog backlogFrom(@Nullable Head head) {
        Commit commit = handedIn.getAndSet(null);
        if (commit != null
                && lastRecord != null
                && !nextRecord.hasPassed()
                && commit.before().equals(head)
                && lastRecord.opened()
                && lastRecord.generation().equals(commit.head().generation())) {
            return Backlog.of(lastRecord, commit);
        }
        Backlog backlog = Backlog.read(database, head == null ? 0 : head.number(), Deadline.after(callTime));
        lastRecord = backlog.record();
        return backlog;
    }

    /** Takes a head that the ledger leads on from, and leaves any other for the active track to deal with. */
    private Optional<Head> watch(HeadTable.State state, Backlog backlog) {
        if (state.halt() != null) {
            halted = state.halt().reason();
            throw Problem.rebuildRequired(state.halt().reason());
        }
        halted = null;
        if (backlog.mismatch(state.head(), seen) != null) {
            return Optional.empty();
        }
        seen = state.head();
        return Optional.ofNullable(state.head());
    }

    private Head publish(Head from, Backlog backlog) {
        Head head = from;
        if (!backlog.entries().isEmpty()) {
            FeedRows rows = new FeedRows(from.generation());
            head = rows.addEntries(backlog.entries());
            rows.writeThenMove(heads, head);
        }
        seen = head;
        halted = null;
        Publication record = new Publication(head.generation(), head.number(), true);
        if (!record.equals(backlog.record()) && nextRecord.hasPassed()) {
            nextRecord = Deadline.after(RECORD_INTERVAL);
            record.save(database);
        }
        if (head.number() < backlog.newestEntry()) {
            wake();
        }
        return head;
    }

    private Optional<Head> openOrHalt(HeadTable.State state, Publication record) {
        try {
            return open(record);
        } catch (Problem problem) {
            if (!problem.code().equals(Kv.TABLE_NOT_FOUND) || record.published() == 0) {
                throw problem;
            }
            // A later rebuild may have dropped the tables, if this instance stalled.
            if (database.read(database.deadline(), Publication::select).contains(record)) {
                lostGeneration = record.generation();
                halt(state, record, LOST_GENERATION);
            }
            return Optional.empty();
        }
    }

    /** Fills a new generation on from its record, and moves the head there once it holds the switch to it. */
    private Optional<Head> open(Publication record) {
        Backlog backlog = Backlog.read(database, record.published(), Deadline.after(callTime));
        if (!backlog.record().equals(record) || backlog.entries().isEmpty()) {
            return Optional.empty();
        }
        if (record.published() == 0) {
            new FeedTables(record.generation()).create(kv, database.deadline());
        }
        FeedRows rows = new FeedRows(record.generation());
        Head head = rows.addEntries(backlog.entries());
        rows.write(kv);
        boolean switched = head.generation().equals(record.generation());
        if (switched) {
            heads.create(database.deadline());
            heads.write(head, callTime);
        }
        new Publication(record.generation(), head.number(), switched).save(database);
        wake();
        return Optional.empty();
    }

    /** Another publisher may have moved on between the two reads. A mismatch is real if the head stood still. */
    private void halt(HeadTable.State state, Publication record, String reason) {
        if (state.halt() == null) {
            if (!heads.read(Deadline.after(callTime)).equals(state)) {
                wake();
                return;
            }
            LOG.error("Publishing has halted: {}. Reads get 503 until `roost rebuild` is run", reason);
            String generation =
                    state.head() == null ? record.generation() : state.head().generation();
            heads.create(database.deadline());
            heads.write(
                    new HeadTable.Halt(generation, reason), TimeUnit.MILLISECONDS.toMicros(clock.millis()), callTime);
        }
        halted = reason;
        throw Problem.rebuildRequired(reason);
    }
}
