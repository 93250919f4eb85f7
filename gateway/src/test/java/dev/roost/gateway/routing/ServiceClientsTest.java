package dev.roost.gateway.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.common.service.ServiceSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class ServiceClientsTest {

    @Test
    void aReplyHoldsNoPooledMemoryThatACancelledCallCouldLose() {
        ServiceSettings settings = new Binder(
                        new MapConfigurationPropertySource(Map.of("roost.internal-token", "the-internal-token")))
                .bindOrCreate("roost", ServiceSettings.class);
        DisposableServer service = HttpServer.create()
                .host("127.0.0.1")
                .handle((request, response) -> response.sendString(Mono.just("ready")))
                .bindNow();
        try {
            assertThat(List.of(
                            ServiceClients.pooled(settings),
                            ServiceClients.forStreams(settings, Duration.ofMinutes(1))))
                    .allSatisfy(client -> assertThat(client.get()
                                    .uri("http://127.0.0.1:" + service.port())
                                    .responseContent()
                                    .map(part -> part.isDirect() ? "pooled" : part.toString(UTF_8))
                                    .reduce(String::concat)
                                    .block())
                            .isEqualTo("ready"));
        } finally {
            service.disposeNow();
        }
    }
}
