package dev.roost.gateway.routing;

import dev.roost.common.http.Headers;
import dev.roost.common.http.Problem;
import dev.roost.common.retry.Failure;
import dev.roost.gateway.dynamodb.AwsErrors;
import dev.roost.gateway.edge.HeldBody;
import dev.roost.gateway.edge.Refusal;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.http.client.HttpClientResponse;
import reactor.netty.http.server.HttpServerResponse;

/**
 * A reply that is not yet sent, so another attempt can take its place. Its body is held whole, unless it has {@code
 * events} to pass on as they come.
 */
record Reply(
        int status,
        HttpHeaders headers,
        ByteBuffer body,
        @Nullable Flux<byte[]> events) {
    private static final List<AsciiString> HOP_BY_HOP = List.of(
            HttpHeaderNames.CONNECTION,
            AsciiString.cached("keep-alive"),
            HttpHeaderNames.TRANSFER_ENCODING,
            HttpHeaderNames.TRAILER,
            HttpHeaderNames.UPGRADE);
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    static Reply of(int status, String mediaType, byte[] body) {
        return of(status, mediaType, ByteBuffer.wrap(body));
    }

    static Reply of(int status, String mediaType, ByteBuffer body) {
        HttpHeaders headers = new DefaultHttpHeaders();
        headers.set(HttpHeaderNames.CONTENT_TYPE, mediaType);
        return new Reply(status, headers, body, null);
    }

    static Reply of(Refusal refusal) {
        HttpHeaders headers = new DefaultHttpHeaders();
        refusal.headers().forEach(headers::set);
        return new Reply(refusal.status(), headers, ByteBuffer.wrap(refusal.body()), null);
    }

    static Reply noContent() {
        return new Reply(204, new DefaultHttpHeaders(), NOTHING, null);
    }

    static Reply streamed(HttpHeaders headers, Flux<byte[]> events) {
        return new Reply(200, headers, NOTHING, events);
    }

    static Mono<Reply> gather(HttpClientResponse head, ByteBufFlux parts, Supplier<HeldBody> room) {
        return parts.collect(room, HeldBody::add)
                .map(body -> new Reply(head.status().code(), head.responseHeaders(), body.contents(), null));
    }

    /** Without the headers that were about the connection on which it came. */
    Reply passedOnFrom(String track) {
        HOP_BY_HOP.forEach(headers::remove);
        headers.set(Headers.TRACK, track);
        return this;
    }

    Reply with(Map<String, String> more) {
        more.forEach(headers::set);
        return this;
    }

    /**
     * Throws the {@link Failure} of a reply that is worth retrying, and makes a problem document of an error that no
     * client could read. A service's own 429 says that the client has used up its share, which no retry mends.
     */
    Reply checked() {
        if (status < 400 || (status == 429 && isProblem())) {
            return this;
        }
        if (Failure.isRetryable(status)) {
            throw Failure.ofReply(problem(), headers.get(Headers.RETRY_AFTER), headers.contains(Headers.SPENT));
        }
        return isProblem() || headers.contains(AwsErrors.CHECKSUM)
                ? this
                : of(status, Problem.MEDIA_TYPE, problem().toJson());
    }

    boolean isProblem() {
        String mediaType = headers.get(HttpHeaderNames.CONTENT_TYPE);
        return mediaType != null && mediaType.startsWith(Problem.MEDIA_TYPE);
    }

    byte[] bytes() {
        byte[] bytes = new byte[body.remaining()];
        body.duplicate().get(bytes);
        return bytes;
    }

    Problem problem() {
        return Problem.fromReply(status, headers.get(HttpHeaderNames.CONTENT_TYPE), bytes());
    }

    FullHttpResponse toResponse() {
        headers.setInt(HttpHeaderNames.CONTENT_LENGTH, body.remaining());
        return new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(status),
                Unpooled.wrappedBuffer(body),
                headers,
                EmptyHttpHeaders.INSTANCE);
    }

    Mono<Void> sendTo(ServerHttpResponse response) {
        headers.forEach(header -> response.getHeaders().add(header.getKey(), header.getValue()));
        if (events != null) {
            return relay(events, ServerHttpResponseDecorator.getNativeResponse(response));
        }
        response.setRawStatusCode(status);
        response.getHeaders().setContentLength(body.remaining());
        return body.hasRemaining()
                ? response.writeWith(
                        Mono.fromSupplier(() -> response.bufferFactory().wrap(body)))
                : response.setComplete();
    }

    /** Asks for a part only when the one before has left. Spring's own writers read over a hundred parts ahead. */
    private static Mono<Void> relay(Flux<byte[]> events, HttpServerResponse client) {
        return Mono.defer(() -> client.sendHeaders().then())
                .thenMany(events)
                .concatMap(part -> client.sendObject(new DefaultHttpContent(Unpooled.wrappedBuffer(part))), 0)
                .onErrorComplete()
                .then();
    }
}
