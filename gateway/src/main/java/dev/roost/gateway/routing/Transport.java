package dev.roost.gateway.routing;

import io.netty.handler.codec.http.HttpHeaders;
import java.net.URI;

/** Carries one attempt to one instance. */
interface Transport {
    /** Told once, on any thread. */
    interface Outcome {
        void succeeded(Reply reply);

        void failed(Throwable error);
    }

    /** Sends the request with {@code headers} in place of its own. What it returns gives the attempt up. */
    Runnable send(URI instance, Upstream.Request request, HttpHeaders headers, Outcome outcome);
}
