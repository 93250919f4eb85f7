package dev.roost.timeline.events;

import dev.roost.common.http.PageQuery;
import dev.roost.common.ids.Direction;
import dev.roost.timeline.feed.FreshFeed;
import dev.roost.timeline.reading.Query;
import dev.roost.timeline.web.Reply;
import dev.roost.timeline.web.Request;
import dev.roost.timeline.web.Route;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

@Component
record EventEndpoint(FreshFeed fresh, Clock clock) implements Route.Group {
    @Override
    public List<Route> routes() {
        return List.of(Route.get("/v1/events", this::events));
    }

    private CompletableFuture<Reply> events(Request request) {
        Query query = new Query(request, List.of("after", "limit"));
        PageQuery page = query.page();
        return fresh.answer(request, feed -> {
            Position start = page.direction() == Direction.NEWER
                    ? Position.of(page.range().above())
                    : Changes.oldest(feed, clock);
            Changes changes = Changes.after(feed, start, page.limit());
            return Reply.json(changes, query.link("next", "after", changes.newer()));
        });
    }
}
