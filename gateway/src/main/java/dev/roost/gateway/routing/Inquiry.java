package dev.roost.gateway.routing;

import dev.roost.common.retry.Backoff;
import dev.roost.common.retry.Deadline;
import dev.roost.common.retry.RetryPolicy;
import dev.roost.common.service.ServiceSettings;
import dev.roost.common.tracing.Hop;
import dev.roost.common.tracks.Tracks;
import dev.roost.gateway.edge.HeldBody;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.nio.ByteBuffer;
import java.time.Duration;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.netty.http.client.HttpClient;

/**
 * The gateway's own questions to the active track of a service. They have a budget and breakers of their own, so that
 * strangers cannot spend those of requests.
 */
final class Inquiry {
    private static final Duration LONGEST = Duration.ofSeconds(4);
    private static final int MAX_REPLY_BYTES = 1024 * 1024;

    private final Tracks tracks;
    private final Upstream upstream;
    private final Transport transport;
    private final Duration deadline;

    private record Told(MonoSink<Reply> sink) implements Transport.Outcome {
        @Override
        public void succeeded(Reply reply) {
            sink.success(reply);
        }

        @Override
        public void failed(Throwable error) {
            sink.error(error);
        }
    }

    Inquiry(Tracks tracks, HttpClient http, ServiceSettings settings) {
        this.tracks = tracks;
        deadline = settings.deadline();
        transport = new ReactiveTransport(http);
        upstream = new Upstream(new RetryPolicy(Backoff.DEFAULT, 1), settings.internalToken());
    }

    String service() {
        return tracks.service();
    }

    Mono<Reply> get(String path) {
        return Mono.create(sink ->
                sink.onCancel(upstream.send(request(path), transport, tracks.forInquiry(), new Told(sink))::run));
    }

    private Upstream.Request request(String path) {
        return new Upstream.Request(
                HttpMethod.GET,
                path,
                new DefaultHttpHeaders(),
                ByteBuffer.allocate(0),
                () -> HeldBody.ofReply(MAX_REPLY_BYTES),
                Hop.NONE,
                Deadline.after(deadline).atMost(LONGEST),
                GlobalEventExecutor.INSTANCE);
    }
}
