package dev.roost.gateway.edge;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The requests that found no slot, each of which waits once before it is refused. The wait lets a burst through. It also
 * paces clients that ignore Retry-After: the more of them, the longer it is, so that refusing takes little of the CPU.
 */
final class Overflow {
    private static final Duration SHORTEST = Duration.ofMillis(500);

    /** A refusal takes some tens of microseconds, so this is a few percent of a core. */
    private static final long REFUSALS_A_SECOND_FOR_EACH_CORE = 1_000;

    private final AtomicInteger waiting = new AtomicInteger();
    private final Duration perWaiting;
    private final Duration longest;

    /** Half of the {@code deadline} is left for one that then gets a slot. */
    Overflow(int cores, Duration deadline) {
        perWaiting = Duration.ofSeconds(1).dividedBy(cores * REFUSALS_A_SECOND_FOR_EACH_CORE);
        longest = deadline.dividedBy(2);
    }

    /** Returns how long to wait. */
    Duration enter() {
        Duration paced = Collections.min(List.of(perWaiting.multipliedBy(waiting.incrementAndGet()), longest));
        return Collections.max(List.of(paced, SHORTEST));
    }

    void leave() {
        waiting.decrementAndGet();
    }
}
