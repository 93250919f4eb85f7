package dev.roost.gateway.edge;

import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A fixed number of requests in progress. The others queue, and a slot that comes free goes to the first of them. */
final class Slots {
    private static final Duration SHORTEST_PATIENCE = Duration.ofMillis(500);

    /** A refusal takes some tens of microseconds, so this is a few percent of a core. */
    private static final long REFUSALS_A_SECOND_FOR_EACH_CORE = 1_000;

    private final Set<Turn> queue = new LinkedHashSet<>();
    private final Duration perWaiting;
    private int free;

    Slots(int count, int cores) {
        free = count;
        perWaiting = Duration.ofSeconds(1).dividedBy(cores * REFUSALS_A_SECOND_FOR_EACH_CORE);
    }

    /** Takes a slot, or else queues. Only in that case is {@code onSlot} called: on any thread, so it must not block. */
    synchronized Turn ask(Runnable onSlot) {
        Turn turn = new Turn(onSlot, free == 0);
        if (turn.queued) {
            queue.add(turn);
        } else {
            free--;
            turn.holdsSlot = true;
        }
        return turn;
    }

    /**
     * How long one that has just queued should wait before it is refused. That paces clients that ignore Retry-After: the
     * more of them, the longer it is, so that refusing takes little of the CPU. A fifth of the {@code deadline} is the
     * most, so that the queue is gone soon after a flood ends.
     */
    synchronized Duration patience(Duration deadline) {
        Duration paced = Collections.min(List.of(perWaiting.multipliedBy(queue.size()), deadline.dividedBy(5)));
        return Collections.max(List.of(paced, SHORTEST_PATIENCE));
    }

    /** Returns who gets the slot that {@code turn} leaves. */
    private synchronized @Nullable Turn leave(Turn turn) {
        if (!turn.holdsSlot) {
            queue.remove(turn);
            return null;
        }
        turn.holdsSlot = false;
        Iterator<Turn> waiting = queue.iterator();
        if (!waiting.hasNext()) {
            free++;
            return null;
        }
        Turn next = waiting.next();
        waiting.remove();
        next.holdsSlot = true;
        return next;
    }

    /** One request's place in the queue, and then its slot. */
    final class Turn {
        final boolean queued;
        private final Runnable onSlot;
        private volatile boolean holdsSlot;

        private Turn(Runnable onSlot, boolean queued) {
            this.onSlot = onSlot;
            this.queued = queued;
        }

        boolean holdsSlot() {
            return holdsSlot;
        }

        /** Gives up the place or the slot, for good. */
        void close() {
            Turn next = leave(this);
            if (next != null) {
                next.onSlot.run();
            }
        }
    }
}
