package dev.roost.common.feed;

import dev.roost.common.kv.KvClient;
import dev.roost.common.service.RetryMetrics;
import dev.roost.common.service.ServiceConfiguration;
import dev.roost.common.service.ServiceSettings;
import dev.roost.common.tracks.Rollouts;
import dev.roost.common.tracks.Tracks;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The way to the KV store, for the two services that share the feed's tables. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(FeedConfiguration.Settings.class)
@Import({ServiceConfiguration.class, HeadTable.class, Rollouts.class})
public class FeedConfiguration {
    @ConfigurationProperties("roost")
    record Settings(@DefaultValue List<String> kvUrls) {}

    @Bean
    KvClient kvClient(Settings settings, ServiceSettings service, Rollouts rollouts, MeterRegistry meters) {
        Tracks tracks = rollouts.follow(Rollouts.KV, KvClient.NAME, "ROOST_KV_URLS", settings.kvUrls());
        return new KvClient(tracks, service.internalToken(), RetryMetrics.meteredPolicy("kv", meters));
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
