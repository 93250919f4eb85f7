package dev.roost.common.retry;

import dev.roost.common.http.Problem;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;

/** Decides whether and when a {@link Failure} is tried again. One policy, with one budget, serves one hop. */
public final class RetryPolicy {
    private static final int RETRIES = 3;

    private final Backoff backoff;
    private final int maxRetries;
    private final Budget budget = new Budget(System::nanoTime);
    private final LongAdder retries = new LongAdder();

    public RetryPolicy(Backoff backoff, int maxRetries) {
        this.backoff = backoff;
        this.maxRetries = maxRetries;
    }

    /** For services, whose callers are waiting. */
    public static RetryPolicy standard() {
        return new RetryPolicy(Backoff.DEFAULT, RETRIES);
    }

    /** For commands, which go on until their deadline. */
    public static RetryPolicy patient() {
        return new RetryPolicy(Backoff.DEFAULT, Integer.MAX_VALUE);
    }

    /** Runs attempts, each under its own deadline, until one returns. When none is left, throws a 503 problem. */
    public <T> T call(Deadline deadline, Function<Deadline, T> attempt) {
        Supplier<T> once = () -> {
            if (deadline.hasPassed()) {
                throw Problem.unavailable("the request ran out of time");
            }
            return attempt.apply(deadline.attempt());
        };
        try {
            return forRequest(deadline).blocking().executeSupplier(once);
        } catch (Failure failure) {
            throw failure.toProblem();
        }
    }

    /** For callers that do not block, and so do the waiting themselves. */
    public Retries forRequest(Deadline deadline) {
        budget.countRequest();
        return new Retries(deadline);
    }

    /** How many retries and failovers this policy has allowed. */
    public long retries() {
        return retries.sum();
    }

    /** Those of one request. */
    public final class Retries {
        private final Deadline deadline;
        private boolean failedOver;
        private int retried;
        private Duration wait = Duration.ZERO;

        private Retries(Deadline deadline) {
            this.deadline = deadline;
        }

        /** How long to wait before the next attempt; empty if there is to be none. */
        public Optional<Duration> waitAfter(Failure failure) {
            return plansRetry(failure) ? Optional.of(wait) : Optional.empty();
        }

        private Retry blocking() {
            return Retry.of(
                    "request",
                    RetryConfig.custom()
                            .maxAttempts(Integer.MAX_VALUE)
                            .retryOnException(error -> error instanceof Failure failure && plansRetry(failure))
                            .intervalBiFunction((attempt, outcome) -> wait.toMillis())
                            .build());
        }

        private boolean plansRetry(Failure failure) {
            boolean failsOver = failure.kind() == Failure.Kind.FAILOVER && !failedOver;
            failedOver |= failsOver;
            boolean free = failsOver || failure.kind() == Failure.Kind.FALLBACK;
            wait = free ? Duration.ZERO : failure.retryAfter().plus(backoff.after(retried));
            boolean allowed = failure.kind() != Failure.Kind.SPENT
                    && wait.compareTo(deadline.remaining()) < 0
                    && (free || (retried++ < maxRetries && budget.takeRetry()));
            if (allowed) {
                retries.increment();
            }
            return allowed;
        }
    }
}
