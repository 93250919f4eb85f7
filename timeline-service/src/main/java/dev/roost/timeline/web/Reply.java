package dev.roost.timeline.web;

import dev.roost.common.http.Codecs;
import dev.roost.common.http.Problem;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.util.Map;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** An answer that is ready to be sent. */
public interface Reply {
    Reply NO_CONTENT = new Whole(204, Map.of(), new byte[0], "");

    int status();

    /** Completes when all of it has been sent. */
    Mono<Void> sendTo(HttpServerResponse response);

    static Reply json(Object body) {
        return json(body, Map.of());
    }

    /** With a {@code Link} header. */
    static Reply json(Object body, String links) {
        return json(body, Map.of("Link", links));
    }

    private static Reply json(Object body, Map<String, String> headers) {
        return new Whole(200, headers, Codecs.JSON.writeValueAsBytes(body), HttpHeaderValues.APPLICATION_JSON);
    }

    static Reply of(Problem problem) {
        return new Whole(problem.status(), problem.headers(), problem.toJson(), Problem.MEDIA_TYPE);
    }

    /** One that goes out in a single write. */
    @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
    record Whole(int status, Map<String, String> headers, byte[] body, CharSequence mediaType) implements Reply {
        @Override
        public Mono<Void> sendTo(HttpServerResponse response) {
            headers.forEach(response.status(status)::header);
            if (body.length == 0) {
                return response.send();
            }
            response.responseHeaders()
                    .set(HttpHeaderNames.CONTENT_TYPE, mediaType)
                    .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
            return response.sendObject(Unpooled.wrappedBuffer(body)).then();
        }
    }
}
