package dev.roost.gateway.routing;

import dev.roost.common.http.Headers;
import dev.roost.common.service.ServiceSettings;
import io.netty.channel.ChannelOption;
import java.time.Duration;
import reactor.netty.NettyPipeline;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.tcp.TcpClient;

/** The gateway's connections to the services. */
final class ServiceClients {
    /** A reply's Link header repeats the request's query twice. */
    static final int MAX_HEADER_BYTES = 32 * 1024;

    /** Idle connections are dropped well before the services close them, at 10 s at the soonest. */
    static final Duration LONGEST_IDLE = Duration.ofSeconds(5);

    static final Duration LIFETIME = Duration.ofMinutes(5);
    private static final int CONNECT_MILLIS = 1_000;
    private static final Duration NAME_TTL = Duration.ofSeconds(5);

    /** Keeps the kernel from holding megabytes for each client that reads slowly. */
    private static final int STREAM_BUFFER_BYTES = 64 * 1024;

    private ServiceClients() {}

    static HttpClient pooled(ServiceSettings settings) {
        return over(
                ConnectionProvider.builder("services")
                        .maxConnections(settings.maxRequests() + 1) // One more for the readiness check.
                        .maxIdleTime(LONGEST_IDLE)
                        .maxLifeTime(LIFETIME)
                        .evictInBackground(Duration.ofSeconds(10))
                        .disposeInactivePoolsInBackground(Duration.ofMinutes(1), Duration.ofMinutes(5))
                        .lifo()
                        .build(),
                settings);
    }

    /** For the calls that are passed on whole. */
    static Transport lines(HttpClient pooled) {
        TcpClient tcp = TcpClient.newConnection()
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
                .resolver(names -> names.cacheMaxTimeToLive(NAME_TTL));
        return new Lines(tcp, new ReactiveTransport(pooled));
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
                .doOnChannelInit((observer, channel, address) ->
                        channel.pipeline().addBefore(NettyPipeline.ReactiveBridge, null, new OntoHeap()))
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLIS)
                .resolver(names -> names.cacheMaxTimeToLive(NAME_TTL))
                .httpResponseDecoder(decoder -> decoder.maxHeaderSize(MAX_HEADER_BYTES))
                .headers(headers -> headers.set(Headers.TOKEN, settings.internalToken()));
    }
}
