package dev.roost.timeline.feed;

import dev.roost.common.kv.KvClient;
import dev.roost.common.retry.Deadline;
import dev.roost.timeline.web.Reply;
import dev.roost.timeline.web.Request;
import io.netty.channel.EventLoop;
import io.opentelemetry.context.Scope;
import jakarta.annotation.PreDestroy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Answers requests from a view of the feed that is newer than they are. No thread waits for that view, and a read that
 * finds all it needs in memory never leaves its connection's event loop.
 */
@Component
public final class FreshFeed {
    private final LogFollower log;

    /** The bound on requests in progress bounds these too. */
    private final ExecutorService waiters = Executors.newCachedThreadPool(new CustomizableThreadFactory("reads-"));

    FreshFeed(LogFollower log) {
        this.log = log;
    }

    /** {@code read} may be begun twice, so it must change nothing before it has all that it needs. */
    public CompletableFuture<Reply> answer(Request request, Function<Feed, Reply> read) {
        return catchUp(request).thenCompose(feed -> {
            try {
                return CompletableFuture.completedFuture(within(request, () -> read.apply(feed)));
            } catch (MustWait e) {
                return CompletableFuture.supplyAsync(() -> within(request, () -> read.apply(feed)), waiters);
            }
        });
    }

    /** Completes on the request's event loop. */
    @SuppressWarnings("FutureReturnValueIgnored") // Its outcome is handed on.
    private CompletableFuture<Feed> catchUp(Request request) {
        Deadline deadline = request.guest().deadline();
        EventLoop loop = request.channel().eventLoop();
        CompletableFuture<Feed> feed = new CompletableFuture<>();
        Future<?> timer = loop.schedule(
                () -> feed.completeExceptionally(Deadline.missedBy(KvClient.NAME)),
                deadline.remaining().toNanos(),
                TimeUnit.NANOSECONDS);
        within(request, () -> log.nextFeed(deadline))
                .whenCompleteAsync(
                        (fresh, failure) -> {
                            timer.cancel(false);
                            if (failure == null) {
                                feed.complete(fresh);
                            } else {
                                feed.completeExceptionally(failure);
                            }
                        },
                        loop);
        return feed;
    }

    private static <T> T within(Request request, Supplier<T> work) {
        Scope scope = request.guest().enter();
        try (scope) {
            return work.get();
        }
    }

    @PreDestroy
    void stopWaiters() {
        waiters.shutdownNow();
    }
}
