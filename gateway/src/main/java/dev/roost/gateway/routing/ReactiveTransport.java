package dev.roost.gateway.routing;

import dev.roost.gateway.edge.HeldBody;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.URI;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/** By Reactor Netty's client, for streams, TLS and the gateway's own questions. */
record ReactiveTransport(HttpClient http, Reader reader) implements Transport {
    private static final Logger LOG = LoggerFactory.getLogger(ReactiveTransport.class);

    static {
        // An attempt may still fail after its client has hung up, or its time has run out. That is nobody's fault.
        Hooks.onErrorDropped(error -> LOG.debug("Work failed after it was given up", error));
    }

    /** Takes in the reply of one attempt. */
    interface Reader {
        Mono<Reply> read(HttpClient.ResponseReceiver<?> call, Supplier<HeldBody> room);
    }

    /** For replies that are held whole. */
    ReactiveTransport(HttpClient http) {
        this(
                http,
                (call, room) -> call.response((head, parts) -> Reply.gather(head, parts, room))
                        .single());
    }

    @Override
    public Runnable send(URI instance, Upstream.Request request, HttpHeaders headers, Outcome outcome) {
        HttpClient.ResponseReceiver<?> call = http.headers(all -> all.setAll(headers))
                .request(request.method())
                .uri(instance + request.pathAndQuery())
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(request.body())));
        return reader.read(call, request.rooms()).subscribe(outcome::succeeded, outcome::failed)::dispose;
    }
}
