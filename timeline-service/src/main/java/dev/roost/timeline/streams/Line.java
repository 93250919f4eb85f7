package dev.roost.timeline.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.timeline.web.Reply;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.http.server.HttpServerResponse;

/** The connection of one stream. A write never blocks, and none is taken while the socket is full. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel, which ends the line.
final class Line implements Reply {
    /** How long a client may leave the socket full. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Channel channel;
    private final String greeting;
    private final Sinks.Empty<Void> finished = Sinks.empty();
    private final AtomicReference<@Nullable End> end = new AtomicReference<>();
    private volatile boolean greeted;
    private volatile long lastWriteNanos = System.nanoTime();

    /** Why a stream ended. */
    enum End {
        /** The client stopped reading. */
        SLOW,
        /** The client hung up. */
        GONE,
        /** This instance is stopping, or cannot read the feed. */
        SERVER
    }

    Line(Channel channel, String greeting) {
        this.channel = channel;
        this.greeting = greeting;
        channel.closeFuture().addListener(closed -> end.compareAndSet(null, End.GONE));
    }

    @Override
    public int status() {
        return 200;
    }

    /** The connection is not used again, so no late write can land in another reply. */
    @Override
    public Mono<Void> sendTo(HttpServerResponse response) {
        return response.keepAlive(false)
                .header(HttpHeaderNames.CONTENT_TYPE, MediaType.TEXT_EVENT_STREAM_VALUE)
                .header(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .sendHeaders()
                .then()
                .then(Mono.defer(() -> {
                    write(greeting);
                    greeted = true;
                    return finished.asMono();
                }));
    }

    /** Null while it is open. */
    @Nullable
    End end() {
        return end.get();
    }

    boolean isReady() {
        return greeted && end() == null && channel.isWritable();
    }

    /** Returns false, having sent nothing, if the client has yet to take what came before. */
    synchronized boolean offer(String text) {
        boolean ready = isReady();
        if (ready && !text.isEmpty()) {
            write(text);
        }
        return ready;
    }

    private void write(String text) {
        lastWriteNanos = System.nanoTime();
        channel.writeAndFlush(new DefaultHttpContent(Unpooled.wrappedBuffer(text.getBytes(UTF_8))));
    }

    /** Sends a comment after a silence of {@code heartbeat}, and puts out a client that has stopped reading. */
    void tend(Duration heartbeat) {
        Duration silence = Duration.ofNanos(System.nanoTime() - lastWriteNanos);
        if (!channel.isWritable() && silence.compareTo(PATIENCE) >= 0) {
            close(End.SLOW);
        } else if (silence.compareTo(heartbeat) >= 0) {
            offer(":\n\n");
        }
    }

    synchronized void close(End cause) {
        if (end.compareAndSet(null, cause)) {
            if (channel.isWritable()) {
                finished.tryEmitEmpty();
            } else {
                channel.close();
            }
        }
    }
}
