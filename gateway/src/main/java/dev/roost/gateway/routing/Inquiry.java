package dev.roost.gateway.routing;

import dev.roost.common.retry.Backoff;
import dev.roost.common.retry.Deadline;
import dev.roost.common.retry.RetryPolicy;
import dev.roost.common.tracing.Hop;
import dev.roost.common.tracks.Tracks;
import dev.roost.gateway.edge.HeldBody;
import io.netty.handler.codec.http.HttpMethod;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.springframework.http.HttpHeaders;
import reactor.core.publisher.Mono;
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
    private final Duration deadline;

    Inquiry(Tracks tracks, HttpClient http, Duration deadline) {
        this.tracks = tracks;
        this.deadline = deadline;
        upstream = new Upstream(() -> http, new RetryPolicy(Backoff.DEFAULT, 1));
    }

    String service() {
        return tracks.service();
    }

    Mono<Reply> get(String path) {
        Upstream.Request request = new Upstream.Request(
                HttpMethod.GET,
                path,
                HttpHeaders.EMPTY,
                ByteBuffer.allocate(0),
                Upstream.Reader.whole(() -> HeldBody.ofReply(MAX_REPLY_BYTES)),
                Hop.NONE);
        return upstream.send(
                request, tracks.forInquiry(), Deadline.after(deadline).atMost(LONGEST));
    }
}
