package dev.roost.timeline.reading;

import dev.roost.common.http.PageQuery;
import dev.roost.common.http.Problem;
import dev.roost.common.retry.Deadline;
import dev.roost.timeline.feed.MustWait;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One read's share of the memory for all replies that are being put together, which may take a third of the heap. */
final class Room implements AutoCloseable {
    /** About what the largest tweet takes while it is read, decoded and written out. */
    private static final int BYTES_PER_ENTRY = 96 << 10;

    static final int USERS_PER_ENTRY = 4;
    static final int ENTRIES =
            (int) Math.max(PageQuery.MAX_LIMIT, Runtime.getRuntime().maxMemory() / 3 / BYTES_PER_ENTRY);

    private final Semaphore all;
    private final Deadline deadline;
    private int held;

    Room(Semaphore all, Deadline deadline) {
        this.all = all;
        this.deadline = deadline;
    }

    /** A reply that needs more than there is has all of it. */
    void take(int entries) {
        int more = Math.min(entries, ENTRIES - held);
        if (more > 0 && !all.tryAcquire(more)) {
            await(more);
        }
        held += more;
    }

    private void await(int entries) {
        MustWait.unlessThreadMay();
        try {
            if (!all.tryAcquire(entries, deadline.attempt().remaining().toNanos(), TimeUnit.NANOSECONDS)) {
                throw Problem.overloaded();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.unavailable("the service is stopping");
        }
    }

    @Override
    public void close() {
        all.release(held);
    }
}
