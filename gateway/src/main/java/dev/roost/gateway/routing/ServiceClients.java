package dev.roost.gateway.routing;

import dev.roost.common.http.Headers;
import dev.roost.common.service.ServiceSettings;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.util.internal.ThreadExecutorMap;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/** The gateway's connections to the services. */
final class ServiceClients {
    /** A reply's Link header repeats the request's query twice. */
    private static final int MAX_HEADER_BYTES = 32 * 1024;

    /** Keeps the kernel from holding megabytes for each client that reads slowly. */
    private static final int STREAM_BUFFER_BYTES = 64 * 1024;

    private ServiceClients() {}

    /** Idle connections are dropped well before the services close them, at 60 s. */
    static HttpClient pooled(ServiceSettings settings) {
        return over(
                ConnectionProvider.builder("services")
                        .maxConnections(settings.maxRequests() + 1) // One more for the readiness check.
                        .maxIdleTime(Duration.ofSeconds(20))
                        .maxLifeTime(Duration.ofMinutes(5))
                        .evictInBackground(Duration.ofSeconds(10))
                        .disposeInactivePoolsInBackground(Duration.ofMinutes(1), Duration.ofMinutes(5))
                        .lifo()
                        .build(),
                settings);
    }

    /** Gives each event loop connections of its own, so that a request and its reply stay on one thread. */
    static Supplier<HttpClient> ofEachLoop(HttpClient shared) {
        Map<EventLoop, HttpClient> clients = new ConcurrentHashMap<>();
        return () -> ThreadExecutorMap.currentExecutor() instanceof EventLoop loop
                ? clients.computeIfAbsent(loop, shared::runOn)
                : shared;
    }

    /** Each stream has a connection of its own, outside the pool. Without heartbeats, it is taken for dead. */
    static HttpClient forStreams(ServiceSettings settings, Duration longestSilence) {
        return over(ConnectionProvider.newConnection(), settings)
                .option(ChannelOption.SO_RCVBUF, STREAM_BUFFER_BYTES)
                .responseTimeout(longestSilence);
    }

    private static HttpClient over(ConnectionProvider connections, ServiceSettings settings) {
        return HttpClient.create(connections)
                .disableRetry(true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 1_000)
                .resolver(names -> names.cacheMaxTimeToLive(Duration.ofSeconds(5)))
                .httpResponseDecoder(decoder -> decoder.maxHeaderSize(MAX_HEADER_BYTES))
                .headers(headers -> headers.set(Headers.TOKEN, settings.internalToken()));
    }
}
