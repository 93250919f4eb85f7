package dev.roost.gateway.edge;

import dev.roost.common.service.RequestMetrics;
import dev.roost.common.service.ServiceSettings;
import dev.roost.common.tracing.Tracing;
import dev.roost.gateway.access.ApiKeys;
import dev.roost.gateway.access.Credentials;
import dev.roost.gateway.access.RateLimits;
import dev.roost.gateway.access.Tickets;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class EdgeConfiguration {
    @Bean
    Guard guard(Credentials credentials, ApiKeys keys, Tickets tickets, RateLimits limits) {
        return new Guard(credentials, keys, tickets, limits, Clock.systemUTC());
    }

    @Bean
    Streams streams(EdgeSettings settings, MeterRegistry meters) {
        return new Streams(settings, meters, Clock.systemUTC());
    }

    /** Were it to depend on the streams as a bean, Spring would stop it before them, and it would wait for them. */
    @Bean
    Entrance entrance(
            EdgeSettings settings,
            ServiceSettings service,
            ApplicationAvailability availability,
            RequestMetrics metrics,
            Tracing tracing,
            Guard guard,
            ObjectProvider<Streams> streams,
            Forwarder.All forwarders) {
        return new Entrance(
                Edge.of(settings, service, availability, metrics, tracing, guard, streams.getObject(), forwarders));
    }

    /** Unlike a plain server customizer, this does not reach the management port. */
    @Bean
    WebServerFactoryCustomizer<NettyReactiveWebServerFactory> publicPort(ObjectProvider<Entrance> entrance) {
        return factory ->
                factory.addServerCustomizers(server -> entrance.getObject().guard(server));
    }
}
