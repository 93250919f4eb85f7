package dev.roost.fanout;

import dev.roost.common.feed.FeedConfiguration;
import dev.roost.common.service.ServletConfiguration;
import dev.roost.common.tracks.RolloutEndpoint;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@Import({FeedConfiguration.class, ServletConfiguration.class, RolloutEndpoint.class})
public final class FanoutService {
    private FanoutService() {}

    public static void main(String[] args) {
        SpringApplication.run(FanoutService.class, args);
    }
}
