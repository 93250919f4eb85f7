package dev.roost.timeline.streams;

import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.timeline.feed.FreshFeed;
import dev.roost.timeline.reading.Query;
import dev.roost.timeline.web.Reply;
import dev.roost.timeline.web.Request;
import dev.roost.timeline.web.Route;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

@Component
record StreamEndpoint(FreshFeed fresh, Streams streams, Clock clock) implements Route.Group {
    private static final String LAST_EVENT_ID = "Last-Event-ID";

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/v1/users/{user}/home/stream", this::stream));
    }

    /** The greeting's id lets a client that has had no tweet yet resume from where it began. */
    private CompletableFuture<Reply> stream(Request request) {
        UserId reader = request.user();
        Query query = Query.of(request, "after").ownedBy(reader);
        Optional<EventId> resumed = request.header(LAST_EVENT_ID)
                .filter(id -> !id.isEmpty())
                .map(id -> EventId.parse(id, LAST_EVENT_ID))
                .or(() -> query.get("after").map(id -> EventId.parse(id, "after")));
        streams.refuseIfFull();
        return fresh.answer(request, feed -> {
            // From here on, the reader's new tweets are found in memory.
            feed.front(feed.circle(reader));
            EventId cursor = resumed.orElse(feed.head().published());
            Line line = new Line(request.channel(), "retry: 1000\nid: " + cursor + "\n\n");
            streams.add(new Subscriber(reader, query, line, feed.head(), cursor, clock));
            return line;
        });
    }
}
