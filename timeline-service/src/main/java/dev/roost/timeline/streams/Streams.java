package dev.roost.timeline.streams;

import static java.util.Objects.requireNonNull;

import dev.roost.common.feed.Head;
import dev.roost.common.http.Problem;
import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Loop;
import dev.roost.common.service.ServiceSettings;
import dev.roost.timeline.feed.Feed;
import dev.roost.timeline.feed.LogFollower;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Follows the change log for all open streams, and has those that it concerns send. No thread waits for a client. */
@Component
@EnableConfigurationProperties(StreamSettings.class)
final class Streams extends Loop {
    private static final Logger LOG = LoggerFactory.getLogger(Streams.class);
    private static final int SENDERS = 8;

    private final Set<Subscriber> open = ConcurrentHashMap.newKeySet();

    /** Each subscriber has one task at most, which bounds the queue. */
    private final ExecutorService senders =
            Executors.newFixedThreadPool(SENDERS, new CustomizableThreadFactory("streams-"));

    private final Map<Line.End, Counter> ended = new EnumMap<>(Line.End.class);
    private final LogFollower log;
    private final StreamSettings settings;
    private final Duration roundTime;
    private @Nullable Head heard;
    private Deadline patience;
    private volatile boolean draining;

    Streams(LogFollower log, StreamSettings settings, ServiceSettings service, MeterRegistry meters) {
        super(Duration.ofMillis(25));
        this.log = log;
        this.settings = settings;
        roundTime = service.deadline();
        patience = Deadline.after(roundTime);
        meters.gaugeCollectionSize("roost.streams.open", List.of(), open);
        for (Line.End end : Line.End.values()) {
            ended.put(
                    end,
                    meters.counter("roost.streams.ended", "cause", end.name().toLowerCase(Locale.ROOT)));
        }
    }

    /** Another instance may have room. */
    void refuseIfFull() {
        if (draining || open.size() >= settings.maxStreams()) {
            throw Problem.overloaded();
        }
    }

    void add(Subscriber subscriber) {
        open.add(subscriber);
    }

    @Override
    protected boolean step() {
        for (Iterator<Subscriber> each = open.iterator(); each.hasNext(); ) {
            Line line = each.next().line();
            Line.End end = line.end();
            if (end != null) {
                each.remove();
                requireNonNull(ended.get(end)).increment();
            } else if (draining) {
                line.close(Line.End.SERVER);
            } else {
                line.tend(settings.streamHeartbeat());
            }
        }
        Optional<Head> since = open.stream().map(Subscriber::opened).min(Comparator.comparingLong(Head::writeTime));
        if (since.isEmpty()) {
            heard = null;
        } else {
            tell(Objects.requireNonNullElse(heard, since.get()));
        }
        patience = Deadline.after(roundTime);
        return false;
    }

    /** An instance that stays cut off from the store ends its streams, so that their clients try another. */
    private void tell(Head since) {
        try {
            Feed feed = log.feed(Deadline.after(roundTime));
            News news = News.between(since, feed);
            heard = feed.head();
            for (Subscriber subscriber : open) {
                if (subscriber.hear(news, feed)) {
                    senders.execute(() -> send(subscriber, feed));
                }
            }
        } catch (Problem problem) {
            if (patience.hasPassed()) {
                open.forEach(subscriber -> subscriber.line().close(Line.End.SERVER));
            }
            throw problem;
        }
    }

    private static void send(Subscriber subscriber, Feed feed) {
        try {
            subscriber.send(feed);
        } catch (Problem problem) {
            LOG.debug("A stream could not be read: {}. It goes on from its cursor", problem.detail());
        }
    }

    /** Streams end before the web server waits for the requests in flight. Their clients reconnect. */
    @EventListener(ContextClosedEvent.class)
    void drain() {
        draining = true;
        wake();
    }

    @PreDestroy
    void stopSenders() {
        senders.shutdownNow();
    }
}
