package dev.roost.timeline.feed;

import reactor.core.scheduler.Schedulers;

/** Ends a read on an event loop at the first thing that is not in memory. It is then begun again where it may wait. */
public final class MustWait extends RuntimeException {
    private static final long serialVersionUID = 1;

    private MustWait() {
        super(null, null, false, false);
    }

    /** Comes before anything that blocks. */
    public static void unlessThreadMay() {
        if (Schedulers.isInNonBlockingThread()) {
            throw new MustWait();
        }
    }
}
