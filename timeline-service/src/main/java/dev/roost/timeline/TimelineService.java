package dev.roost.timeline;

import dev.roost.common.feed.FeedConfiguration;
import dev.roost.common.service.EventLoops;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Import;

@SpringBootApplication(proxyBeanMethods = false)
@Import(FeedConfiguration.class)
public final class TimelineService {
    private TimelineService() {}

    public static void main(String[] args) {
        EventLoops.oneForEachCore();
        SpringApplication.run(TimelineService.class, args);
    }
}
