package dev.roost.kv;

import dev.roost.common.service.RetryMetrics;
import dev.roost.common.service.ServletConfiguration;
import dev.roost.kv.cassandra.CassandraSettings;
import dev.roost.kv.cassandra.Cluster;
import dev.roost.kv.cassandra.Layout;
import dev.roost.kv.items.Items;
import dev.roost.kv.items.Store;
import dev.roost.kv.tables.Catalog;
import dev.roost.kv.tables.DroppedTables;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import(ServletConfiguration.class)
@EnableConfigurationProperties(CassandraSettings.class)
public class KvStoreService {
    public static void main(String[] args) {
        SpringApplication.run(KvStoreService.class, args);
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    Cluster cluster(CassandraSettings settings, MeterRegistry meters) {
        List<Layout> layouts = List.of(
                Catalog.LAYOUT,
                DroppedTables.LAYOUT,
                Items.DURABLE.layout(),
                Items.EXPIRING.layout(),
                Store.VERSIONED.layout(),
                Store.PLAIN.layout(),
                Store.RECENT.layout());
        Cluster cluster = new Cluster(settings, layouts, RetryMetrics.meteredPolicy("cassandra", meters));
        Gauge.builder("roost.kv.reachable.nodes", cluster::reachableNodes).register(meters);
        return cluster;
    }
}
