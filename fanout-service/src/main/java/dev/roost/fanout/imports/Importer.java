package dev.roost.fanout.imports;

import static java.util.Objects.requireNonNull;

import dev.roost.common.http.Problem;
import dev.roost.common.retry.Deadline;
import dev.roost.fanout.follows.FollowSettings;
import dev.roost.fanout.ledger.Command;
import dev.roost.fanout.ledger.Ledger;
import dev.roost.fanout.ledger.LedgerClock;
import dev.roost.fanout.publishing.Publisher;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.track.ActiveTrack;
import dev.roost.fanout.track.Duty;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Applies imports a chunk at a time. It stays one chunk ahead of the head at most, so live writes never queue far back. */
@Component
final class Importer extends Duty {
    private static final Logger LOG = LoggerFactory.getLogger(Importer.class);

    private final Imports imports;
    private final Ledger ledger;
    private final Publisher publisher;
    private final Database database;
    private final int maxFollowees;
    private long beforeLastChunk;
    private @Nullable Job lastFailed;

    Importer(
            ActiveTrack track,
            Imports imports,
            Ledger ledger,
            Publisher publisher,
            Database database,
            FollowSettings settings) {
        super(track, Duration.ofSeconds(1));
        this.imports = imports;
        this.ledger = ledger;
        this.publisher = publisher;
        this.database = database;
        maxFollowees = settings.maxFollowees();
    }

    @Override
    protected boolean work() {
        if (!publisher.awaitReached(beforeLastChunk, database.deadline())) {
            return true;
        }
        Optional<Job> claimed = imports.claim();
        claimed.ifPresent(job -> {
            try {
                advance(job);
            } catch (RuntimeException e) {
                if (!failsForGood(job, e)) {
                    throw e;
                }
                LOG.error("The import {} failed twice at one step. Ending it, so that others go on", job.id(), e);
                imports.fail(job, causeOf(e));
            }
        });
        return claimed.isPresent();
    }

    private void advance(Job job) {
        if (job.is("checking")) {
            Check.run(database, job, maxFollowees);
            return;
        }
        imports.nextChunk(job)
                .map(rows -> once(job, chunk(job, rows)))
                .ifPresent(command -> ledger.commitAlone(command, Deadline.after(Ledger.LARGE_COMMAND_TIME)));
        beforeLastChunk = job.writeTime();
        publisher.wake();
    }

    /** An outage is waited out, however long. After any other failure a step gets one more try, when its lease ends. */
    private boolean failsForGood(Job job, RuntimeException failure) {
        if (failure instanceof Problem problem && problem.status() == 503) {
            return false;
        }
        boolean again = job.equals(lastFailed);
        lastFailed = job;
        return again;
    }

    /** The failure's own message may quote a row, which no erasure would find here. */
    private static String causeOf(RuntimeException failure) {
        String cause = failure.getCause() instanceof SQLException refusal
                ? "PostgreSQL refused a statement (SQLSTATE " + refusal.getSQLState() + ")"
                : "there was an unexpected error";
        return cause + ", and the log of fanout-service says why";
    }

    private Command<List<Outcome>> chunk(Job job, List<String> rows) {
        return switch (job.kind()) {
            case FOLLOWS, BLOCKS, MUTES -> EdgeChunk.parse(requireNonNull(job.kind().edges), rows);
            case TWEETS -> new TweetChunk(database, rows, job.orphans());
            case LIKES -> LikeRow.chunk(database, rows);
            case USERS -> UserRow.chunk(rows);
        };
    }

    private static Command<Boolean> once(Job job, Command<List<Outcome>> chunk) {
        return transaction -> {
            List<Boolean> waiting = Imports.stillWaits(transaction.reads(), job);
            Supplier<List<Outcome>> decision = chunk.prepare(transaction);
            return () -> {
                if (waiting.isEmpty()) {
                    return false;
                }
                List<Outcome> outcomes = decision.get();
                transaction.markBulk();
                LedgerClock clock = transaction.clock();
                long writeTime = outcomes.contains(Outcome.IMPORTED)
                        ? clock.writeTime()
                        : clock.before().writeTime();
                Imports.finishChunk(transaction.writes(), job, outcomes, writeTime);
                return true;
            };
        };
    }
}
