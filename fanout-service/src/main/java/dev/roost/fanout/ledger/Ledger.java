package dev.roost.fanout.ledger;

import dev.roost.common.feed.Head;
import dev.roost.common.http.Problem;
import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Loop;
import dev.roost.common.service.ServiceSettings;
import dev.roost.common.tracing.Hop;
import dev.roost.fanout.sql.Database;
import io.opentelemetry.context.Scope;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Commits the commands that are waiting, together, in one transaction. */
@Component
public final class Ledger extends Loop {
    /** Spring stops a bean before those that it depends on, so the {@link Outlet} must be in this phase too. */
    public static final int LAST_PHASE = -1;

    private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);
    private static final int MOST_WAITING = 4_096;

    /** Keeps a batch's entry within one KV item. */
    private static final int BATCH_BYTES = 256 << 10;

    private static final int BYTES_PER_COMMAND = 1 << 10;

    /** For a large command, whatever the requests' deadline. An attempt at it ends before PostgreSQL would end it. */
    public static final Duration LARGE_COMMAND_TIME = Duration.ofSeconds(9);

    /** How long the next batch may gather while the last is being published. */
    private static final Duration LONGEST_HOLD = Duration.ofMillis(50);

    private final BlockingQueue<Waiting<?>> queue = new ArrayBlockingQueue<>(MOST_WAITING);
    private final Database database;
    private final Outlet outlet;
    private final Duration batchTime;

    /** While large commands come, the publisher is long at each, and waiting for it would leave the ledger idle. */
    private Deadline holdsFrom = Deadline.after(Duration.ZERO);

    /** What makes commits visible. */
    public interface Outlet {
        /** Returns whether the commit is visible by the deadline. It does not throw. */
        boolean show(Commit commit, Deadline deadline);
    }

    /** {@code head} covers the command, and all that was committed before it. If not {@code visible}, it may soon be. */
    public record Committed<R>(R result, Head head, boolean visible) {}

    Ledger(Database database, Outlet outlet, ServiceSettings settings) {
        super(Duration.ofMinutes(1));
        this.database = database;
        this.outlet = outlet;
        // A batch can fail once and be tried again within the half of a request's deadline that this hop gets.
        batchTime = settings.deadline().multipliedBy(2).dividedBy(5);
    }

    public <R> Committed<R> commit(Command<R> command, Deadline deadline) {
        return enqueue(command, 0, false, deadline);
    }

    /** For a caller who goes on to wait until the command is visible. {@code bytes} is the size of what they sent. */
    public <R> Committed<R> commitToShow(Command<R> command, int bytes, Deadline deadline) {
        return enqueue(command, bytes, true, deadline);
    }

    /** Commits a large command in an entry of its own. */
    public <R> Committed<R> commitAlone(Command<R> command, Deadline deadline) {
        return enqueue(command, BATCH_BYTES, false, deadline);
    }

    private <R> Committed<R> enqueue(Command<R> command, int bytes, boolean toShow, Deadline deadline) {
        Waiting<R> waiting = new Waiting<>(
                command, bytes + BYTES_PER_COMMAND, toShow, Hop.current(), deadline, new CompletableFuture<>());
        if (!queue.offer(waiting)) {
            throw Problem.overloaded();
        }
        wake();
        return Hop.calling("PostgreSQL", () -> deadline.await(waiting.outcome(), "the ledger (PostgreSQL)"));
    }

    @Override
    protected boolean step() {
        List<Waiting<?>> batch = new ArrayList<>();
        int bytes = 0;
        for (Waiting<?> next = queue.peek(); next != null; next = queue.peek()) {
            bytes += next.bytes();
            if (bytes > BATCH_BYTES && !batch.isEmpty()) {
                break;
            }
            if (!queue.remove().deadline().hasPassed()) {
                batch.add(next);
            }
        }
        if (!batch.isEmpty()) {
            commitBatch(batch, true);
        }
        return !queue.isEmpty();
    }

    private void commitBatch(List<Waiting<?>> batch, boolean mayHold) {
        boolean large = batch.get(0).bytes() > BATCH_BYTES;
        Decided decided;
        try {
            decided = database.transaction(
                    Deadline.after(large ? LARGE_COMMAND_TIME : batchTime), connection -> run(batch, connection));
        } catch (RuntimeException e) {
            if (e instanceof Problem || batch.size() == 1) {
                batch.forEach(waiting -> waiting.outcome().completeExceptionally(e));
            } else {
                LOG.warn("A batch failed: {}. Committing its commands one by one", e.getMessage());
                batch.stream()
                        .filter(waiting -> !waiting.deadline().hasPassed())
                        .forEach(waiting -> commitBatch(List.of(waiting), false));
            }
            return;
        }
        if (large) {
            holdsFrom = Deadline.after(Duration.ofSeconds(1));
        }
        boolean visible = mayHold && holdForPublishing(batch, decided.commit());
        decided.answers().forEach(answer -> answer.give(decided.commit().head(), visible));
    }

    /** A transaction and a round of publishing each cost about the same at any size, so they take turns. */
    private boolean holdForPublishing(List<Waiting<?>> batch, Commit commit) {
        if (!holdsFrom.hasPassed() || batch.stream().noneMatch(Waiting::toShow)) {
            return false;
        }
        Scope traced = batch.stream()
                .map(Waiting::hop)
                .filter(Hop::isSampled)
                .findFirst()
                .orElse(Hop.NONE)
                .enter();
        try (traced) {
            return outlet.show(commit, Deadline.after(LONGEST_HOLD));
        }
    }

    private static Decided run(List<Waiting<?>> batch, Connection connection) throws SQLException {
        Transaction transaction = new Transaction();
        List<Supplier<Answer>> decisions =
                batch.stream().map(waiting -> waiting.prepare(transaction)).toList();
        transaction.load(connection);
        List<Answer> answers = decisions.stream().map(Supplier::get).toList();
        return new Decided(transaction.store(connection), answers);
    }

    /** The answers are given once the transaction has committed. */
    private record Decided(Commit commit, List<Answer> answers) {}

    private interface Answer {
        void give(Head head, boolean visible);
    }

    private record Waiting<R>(
            Command<R> command,
            int bytes,
            boolean toShow,
            Hop hop,
            Deadline deadline,
            CompletableFuture<Committed<R>> outcome) {
        Supplier<Answer> prepare(Transaction transaction) {
            Supplier<R> decision = command.prepare(transaction);
            return () -> {
                try {
                    R result = decision.get();
                    return (head, visible) -> outcome.complete(new Committed<>(result, head, visible));
                } catch (Problem refusal) {
                    return (head, visible) -> outcome.completeExceptionally(refusal);
                }
            };
        }
    }

    /** Outlives the loops that commit through it. */
    @Override
    public int getPhase() {
        return LAST_PHASE;
    }
}
