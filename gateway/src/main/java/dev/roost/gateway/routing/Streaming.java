package dev.roost.gateway.routing;

import dev.roost.gateway.edge.HeldBody;
import dev.roost.gateway.edge.Visit;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.function.Supplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.http.client.HttpClient;

/**
 * Reads a reply that never ends. The attempt is over once the head has come, so retries, deadlines and the tracks'
 * figures cover the opening alone. Whatever ends the stream later, it ends cleanly, and the client reconnects.
 */
record Streaming(Visit visit) implements ReactiveTransport.Reader {
    @Override
    public Mono<Reply> read(HttpClient.ResponseReceiver<?> call, Supplier<HeldBody> room) {
        return call.responseConnection((head, connection) -> {
                    connection.onDispose(visit.streamEnded()
                            .doOnSuccess(none -> connection.dispose())
                            .subscribe());
                    ByteBufFlux parts = connection.inbound().receive();
                    return head.status().code() == 200
                            ? Mono.just(opened(head.responseHeaders(), parts))
                            : Reply.gather(head, parts, room);
                })
                .single();
    }

    private Reply opened(HttpHeaders headers, ByteBufFlux parts) {
        headers.remove(HttpHeaderNames.CONTENT_LENGTH);
        headers.set(HttpHeaderNames.CACHE_CONTROL, "no-store");
        headers.set("X-Accel-Buffering", "no"); // Tells nginx not to hold events back.
        Flux<byte[]> events = parts.asByteArray().onErrorComplete().takeUntilOther(visit.streamEnded());
        return Reply.streamed(headers, events);
    }
}
