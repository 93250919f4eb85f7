package dev.roost.gateway.edge;

import io.netty.handler.codec.http.FullHttpResponse;
import java.util.Map;
import java.util.function.Consumer;

/** Answers requests on their connection's own thread, at half the cost of a trip through Spring and Reactor. */
public interface Forwarder {
    /** Gives {@code answer} the whole reply, once, unless what it returns is run first. */
    Runnable forward(Visit visit, Consumer<FullHttpResponse> answer);

    /** Those that there are. Spring answers for every other handler. */
    record All(Map<Endpoint.Handler, Forwarder> byHandler) {}
}
