package dev.roost.bench;

import dev.roost.cli.Failure;
import dev.roost.cli.client.Api;
import dev.roost.cli.stack.LocalStack;
import dev.roost.common.ids.UserId;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.async.HttpAsyncClient;
import org.apache.hc.client5.http.async.methods.AbstractCharResponseConsumer;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.nio.support.AsyncRequestBuilder;

/** A reader's server-sent events. It notes the moment at which each tweet has arrived whole. */
final class OpenStream extends AbstractCharResponseConsumer<Boolean> {
    private static final int PATIENCE_SECONDS = 60;

    private final CompletableFuture<Long> opened = new CompletableFuture<>();
    private final Map<String, CompletableFuture<Long>> arrivals = new ConcurrentHashMap<>();
    private final List<String> tweets = new CopyOnWriteArrayList<>();
    private final StringBuilder unfinished = new StringBuilder();

    /** Returns once the stream has said where it starts. */
    @SuppressWarnings("FutureReturnValueIgnored") // The consumer itself hears of a failure.
    static OpenStream of(HttpAsyncClient client, LocalStack stack, UserId reader) {
        OpenStream stream = new OpenStream();
        client.execute(
                AsyncRequestBuilder.get(stack.url() + Api.user(reader) + "/home/stream")
                        .setHeader("Authorization", "Bearer " + stack.apiKey())
                        .build(),
                stream,
                null,
                null,
                null);
        await(stream.opened, "The stream of " + reader + " did not open");
        return stream;
    }

    /** By {@link System#nanoTime()}. */
    long awaitArrival(String tweet) {
        return await(arrival(tweet), "A stream did not bring tweet " + tweet);
    }

    /** In the order of their arrival. */
    List<String> tweets() {
        return tweets;
    }

    @Override
    protected void start(HttpResponse response, ContentType type) throws IOException {
        if (response.getCode() != 200) {
            throw new IOException("the reply was " + response.getCode());
        }
    }

    @Override
    protected void data(CharBuffer text, boolean last) {
        long now = System.nanoTime();
        unfinished.append(text);
        for (int end = unfinished.indexOf("\n\n"); end >= 0; end = unfinished.indexOf("\n\n")) {
            take(unfinished.substring(0, end).lines().toList(), now);
            unfinished.delete(0, end + 2);
        }
    }

    private void take(List<String> lines, long now) {
        boolean hasData = lines.stream().anyMatch(line -> line.startsWith("data:"));
        for (String line : lines) {
            if (line.startsWith("id:")) {
                String id = line.substring("id:".length()).strip();
                if (hasData) {
                    tweets.add(id);
                }
                (hasData ? arrival(id) : opened).complete(now);
            }
        }
    }

    @Override
    public void failed(Exception cause) {
        opened.completeExceptionally(cause);
    }

    @Override
    protected int capacityIncrement() {
        return Integer.MAX_VALUE;
    }

    @Override
    protected Boolean buildResult() {
        return true;
    }

    @Override
    public void releaseResources() {}

    private CompletableFuture<Long> arrival(String tweet) {
        return arrivals.computeIfAbsent(tweet, id -> new CompletableFuture<>());
    }

    private static long await(CompletableFuture<Long> moment, String otherwise) {
        try {
            return moment.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            throw new Failure(otherwise + ": " + e.getCause(), e);
        }
    }
}
