package dev.roost.common.service;

import static java.util.Objects.requireNonNull;

import dev.roost.common.http.Problem;
import dev.roost.common.tracing.Hop;
import io.opentelemetry.context.Scope;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;

/** A loop whose result callers wait for. Each gets a round that started after it asked; concurrent ones share it. */
public abstract class Rounds<T> extends Loop {
    private final AtomicReference<CompletableFuture<T>> next = new AtomicReference<>(new CompletableFuture<>());

    /** A span has one parent, so a shared round shows in the trace of the first sampled request that waits for it. */
    private final AtomicReference<Hop> traced = new AtomicReference<>(Hop.NONE);

    private volatile Future<T> running = CompletableFuture.failedFuture(Problem.unavailable("no round has run yet"));

    protected Rounds(Duration pause) {
        super(pause);
    }

    protected abstract T round();

    /** Comes between two rounds. {@code callers} is about how many the last one served. */
    protected void rest(int callers) {}

    protected final CompletableFuture<T> nextRound() {
        Hop caller = Hop.current();
        if (caller.isSampled()) {
            traced.compareAndSet(Hop.NONE, caller);
        }
        CompletableFuture<T> round = requireNonNull(next.get());
        wake();
        return round;
    }

    /** The round that is under way, or else the last. */
    protected final Future<T> runningRound() {
        return running;
    }

    @Override
    protected final boolean step() {
        CompletableFuture<T> result = requireNonNull(next.getAndSet(new CompletableFuture<>()));
        running = result;
        Scope scope = requireNonNull(traced.getAndSet(Hop.NONE)).enter();
        try (scope) {
            T outcome = round();
            int callers = result.getNumberOfDependents();
            result.complete(outcome);
            rest(callers);
            return false;
        } catch (RuntimeException e) {
            result.completeExceptionally(e);
            throw e;
        }
    }
}
