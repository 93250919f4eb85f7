package dev.roost.fanout.erasure;

import dev.roost.common.feed.Event;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.retry.Deadline;
import dev.roost.fanout.erasure.Erasure.Stage;
import dev.roost.fanout.idempotency.WriteRequests;
import dev.roost.fanout.ledger.Command;
import dev.roost.fanout.ledger.Ledger;
import dev.roost.fanout.profiles.Profiles;
import dev.roost.fanout.publishing.Publisher;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.track.ActiveTrack;
import dev.roost.fanout.track.Duty;
import dev.roost.fanout.users.Users;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Moves erasures on by one step at a time. It waits for each to be published, so live writes never queue far back. */
@Component
final class Eraser extends Duty {
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final Erasures erasures;
    private final Slices slices;
    private final Copies copies;
    private final Ledger ledger;
    private final Publisher publisher;
    private final Database database;
    private long lastStep;

    Eraser(
            ActiveTrack track,
            Erasures erasures,
            Slices slices,
            Copies copies,
            Ledger ledger,
            Publisher publisher,
            Database database) {
        super(track, PAUSE);
        this.erasures = erasures;
        this.slices = slices;
        this.copies = copies;
        this.ledger = ledger;
        this.publisher = publisher;
        this.database = database;
    }

    @Override
    protected boolean work() {
        if (!publisher.awaitReached(lastStep, database.deadline())) {
            return true;
        }
        Optional<Erasure> claimed = erasures.claim();
        claimed.ifPresent(this::advance);
        return claimed.isPresent();
    }

    private void advance(Erasure erasure) {
        switch (erasure.stage()) {
            case STORED_REPLIES -> {
                if (WriteRequests.forgetSomeReplies(database, erasure.user())) {
                    erasures.postpone(erasure, Duration.ZERO);
                } else {
                    removeRows(erasure.at(erasure.stage().next(), null));
                }
            }
            case PROFILE -> commit(erasure, removeProfile(erasure.user()), erasure.at(Stage.COPIES, null));
            case COPIES -> {
                if (copies.areGone(erasure)) {
                    commit(erasure, release(erasure.user()), null);
                } else {
                    erasures.postpone(erasure, PAUSE);
                }
            }
            default -> removeRows(erasure);
        }
    }

    private void removeRows(Erasure erasure) {
        slices.next(erasure)
                .ifPresentOrElse(
                        slice -> commit(erasure, slice.removal(), erasure.at(erasure.stage(), slice.last())),
                        () -> advance(erasure.at(erasure.stage().next(), null)));
    }

    private void commit(Erasure erasure, Command<Boolean> removal, @Nullable Erasure next) {
        lastStep = ledger.commitAlone(Erasures.step(erasure, removal, next), Deadline.after(Ledger.LARGE_COMMAND_TIME))
                .head()
                .writeTime();
        publisher.wake();
    }

    /** It always makes an entry, which lets the log be trimmed of all before. */
    private static Command<Boolean> removeProfile(UserId id) {
        return transaction -> () -> {
            Profiles.remove(transaction, id);
            return true;
        };
    }

    private static Command<Boolean> release(UserId id) {
        return transaction -> {
            Users users = Users.load(transaction, id);
            return () -> {
                EventId now = transaction.clock().nextId();
                users.change(id, user -> user.erasedAt(now));
                transaction.emit(new Event.Erased(id));
                return true;
            };
        };
    }
}
