package dev.roost.gateway.edge;

import dev.roost.common.http.Headers;
import dev.roost.common.retry.Deadline;
import dev.roost.common.tracing.Hop;
import dev.roost.gateway.access.Caller;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AttributeKey;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;

/** A request that has arrived whole and been let in: what the edge hands to the routes. */
public final class Visit {
    static final AttributeKey<Visit> CURRENT = AttributeKey.valueOf(Visit.class, "current");
    static final int MAX_REPLY_BYTES = 16 * 1024 * 1024;

    private final Admission.Pass pass;
    private final Caller caller;
    private final ByteBuffer body;
    private final Room.Claim replyClaim;
    private final Mono<Void> streamEnded;
    private final Deadline deadline;
    private final Hop hop;
    private final EventLoop loop;

    Visit(
            Admission.Pass pass,
            Caller caller,
            ByteBuffer body,
            Room.Claim replyClaim,
            Mono<Void> streamEnded,
            Deadline deadline,
            Hop hop,
            EventLoop loop) {
        this.pass = pass;
        this.caller = caller;
        this.body = body;
        this.replyClaim = replyClaim;
        this.streamEnded = streamEnded;
        this.deadline = deadline;
        this.hop = hop;
        this.loop = loop;
    }

    /** Empty for a request that did not come through the edge: one to the management port. */
    public static Optional<Visit> of(ServerWebExchange exchange) {
        HttpServerRequest request = ServerHttpRequestDecorator.getNativeRequest(exchange.getRequest());
        AtomicReference<Visit> visit = new AtomicReference<>();
        request.withConnection(
                connection -> visit.set(connection.channel().attr(CURRENT).get()));
        return Optional.ofNullable(visit.get());
    }

    public Endpoint endpoint() {
        return pass.endpoint();
    }

    public HttpMethod method() {
        return pass.endpoint().method();
    }

    public Caller caller() {
        return caller;
    }

    public String path() {
        return pass.target().path();
    }

    public String pathAndQuery() {
        return pass.target().pathAndQuery();
    }

    /** The user or tweet that the request is about, if it is about one. */
    public @Nullable String subject() {
        return pass.target().subject();
    }

    /** Those that go on to the service. */
    public HttpHeaders headers() {
        return pass.headers();
    }

    /** The thread of its connection. */
    public EventLoop loop() {
        return loop;
    }

    public ByteBuffer body() {
        return body.duplicate();
    }

    public Deadline deadline() {
        return deadline;
    }

    public Hop hop() {
        return hop;
    }

    /** Completes when a stream must end: its token has expired, its client has left, or the gateway is stopping. */
    public Mono<Void> streamEnded() {
        return streamEnded;
    }

    public Refusal refusal(Throwable error) {
        return Refusal.of(error, endpoint().isDynamoDb(), pass.headers().get(Headers.REQUEST_ID));
    }

    /** Room for the body of one attempt's reply. It takes the place of the attempt before. */
    public HeldBody newReplyBody() {
        // DynamoDB counts its 16 MB before the items are spelled as JSON.
        return HeldBody.ofReply(endpoint().isDynamoDb() ? 2 * MAX_REPLY_BYTES : MAX_REPLY_BYTES, replyClaim);
    }
}
