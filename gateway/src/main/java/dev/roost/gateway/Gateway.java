package dev.roost.gateway;

import dev.roost.common.service.Drain;
import dev.roost.common.service.EventLoops;
import dev.roost.common.service.ServiceSettings;
import dev.roost.common.service.Telemetry;
import dev.roost.common.tracks.Rollouts;
import dev.roost.gateway.edge.EdgeSettings;
import dev.roost.gateway.routing.RoutingSettings;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties({ServiceSettings.class, EdgeSettings.class, RoutingSettings.class})
@Import({Drain.class, Rollouts.class, Telemetry.class})
public class Gateway {
    public static void main(String[] args) {
        EventLoops.oneForEachCore();
        SpringApplication.run(Gateway.class, args);
    }
}
