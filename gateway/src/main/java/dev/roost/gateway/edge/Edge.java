package dev.roost.gateway.edge;

import static java.util.Objects.requireNonNull;

import dev.roost.common.service.RequestMetrics;
import dev.roost.common.service.ServiceSettings;
import dev.roost.common.tracing.Tracing;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;

/** What all connections share. */
record Edge(
        EdgeSettings settings,
        ServiceSettings service,
        ApplicationAvailability availability,
        RequestMetrics metrics,
        Tracing tracing,
        Admission admission,
        AuditLog audit,
        Streams streams,
        Room connections,
        Map<Endpoint.Handler, Lane> lanes) {
    static final Duration PATIENCE = Duration.ofSeconds(1);

    /** What the requests of one handler take up. Requests and replies have a room each, so stuck writes spare reads. */
    record Lane(
            Slots slots,
            Room requestBytes,
            Room replyBytes,
            @Nullable Forwarder forwarder) {}

    static Edge of(
            EdgeSettings settings,
            ServiceSettings service,
            ApplicationAvailability availability,
            RequestMetrics metrics,
            Tracing tracing,
            Guard guard,
            Streams streams,
            Forwarder.All forwarders) {
        return new Edge(
                settings,
                service,
                availability,
                metrics,
                tracing,
                new Admission(guard, new Cors(settings.corsOrigins())),
                new AuditLog(),
                streams,
                new Room(settings.maxConnections(), PATIENCE),
                lanes(service.maxRequests(), settings.maxHeldBytes().toBytes(), forwarders));
    }

    private static Map<Endpoint.Handler, Lane> lanes(int requests, long bytes, Forwarder.All forwarders) {
        Room requestBytes = new Room(bytes, PATIENCE);
        Room replyBytes = new Room(bytes, PATIENCE);
        Map<Endpoint.Handler, Lane> lanes = new EnumMap<>(Endpoint.Handler.class);
        for (Endpoint.Handler handler : Endpoint.Handler.values()) {
            Forwarder forwarder = forwarders.byHandler().get(handler);
            lanes.put(
                    handler,
                    switch (handler) {
                        // The feed needs the same service's slots, and a few large bodies would leave it no room here.
                        case KV ->
                            new Lane(
                                    slots(requests / 2),
                                    new Room(bytes, PATIENCE),
                                    new Room(2 * bytes, PATIENCE),
                                    forwarder);
                        // Held only while opening. Thousands reconnect at once, at the service that answers reads too.
                        case STREAM -> new Lane(slots(requests / 4), requestBytes, replyBytes, forwarder);
                        default -> new Lane(slots(requests), requestBytes, replyBytes, forwarder);
                    });
        }
        return lanes;
    }

    private static Slots slots(int count) {
        return new Slots(Math.max(1, count), Runtime.getRuntime().availableProcessors());
    }

    Lane laneOf(Endpoint endpoint) {
        return requireNonNull(lanes.get(endpoint.handler()));
    }

    boolean isStopping() {
        return availability.getReadinessState() == ReadinessState.REFUSING_TRAFFIC;
    }
}
