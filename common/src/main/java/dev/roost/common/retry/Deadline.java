package dev.roost.common.retry;

import dev.roost.common.http.Problem;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The moment by which a request must be answered, on this process's monotonic clock. */
public record Deadline(long endNanos, Duration total) {
    private static final ScheduledThreadPoolExecutor TIMER = newTimer();

    @SuppressWarnings("FutureReturnValueIgnored") // That task cannot fail, and runs for good.
    private static ScheduledThreadPoolExecutor newTimer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, task -> {
            Thread thread = new Thread(task, "deadlines");
            thread.setDaemon(true);
            return thread;
        });
        timer.setRemoveOnCancelPolicy(true);
        // The thread is woken for a task that is due before all others. With this one there, few are.
        timer.scheduleWithFixedDelay(() -> {}, 0, 250, TimeUnit.MILLISECONDS);
        return timer;
    }

    public static Deadline after(Duration total) {
        return new Deadline(System.nanoTime() + total.toNanos(), total);
    }

    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, endNanos - System.nanoTime()));
    }

    public Duration elapsed() {
        return total.plusNanos(System.nanoTime() - endNanos);
    }

    public boolean hasPassed() {
        return remaining().isZero();
    }

    /** The deadline of one attempt: half of the whole at most, so that another fits after it. */
    public Deadline attempt() {
        return atMost(total.dividedBy(2));
    }

    public Deadline atMost(Duration limit) {
        Duration remaining = remaining();
        return after(remaining.compareTo(limit) < 0 ? remaining : limit);
    }

    /** What the next hop is told: a little less than is left, so that its answer arrives in time. */
    public long millisForCallee() {
        return remaining().toMillis() * 9 / 10;
    }

    /** Runs {@code abort} unless cancelled first. Socket time-outs cover no blocked write and no trickling reply. */
    public Future<?> onExpiry(Runnable abort) {
        return TIMER.schedule(abort, remaining().toNanos(), TimeUnit.NANOSECONDS);
    }

    public static Problem missedBy(String what) {
        return Problem.unavailable(what + " did not answer in time");
    }

    /** Waits for work done by another thread. Its unchecked failure is thrown here as it is. */
    public <T> T await(Future<T> work, String what) {
        try {
            return work.get(remaining().toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw missedBy(what);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.unavailable("the service is stopping");
        }
    }
}
