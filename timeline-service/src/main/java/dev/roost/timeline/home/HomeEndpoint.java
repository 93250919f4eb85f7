package dev.roost.timeline.home;

import dev.roost.common.ids.UserId;
import dev.roost.timeline.reading.Query;
import dev.roost.timeline.reading.Reads;
import dev.roost.timeline.web.Reply;
import dev.roost.timeline.web.Request;
import dev.roost.timeline.web.Route;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** It is called most, and so is matched first. */
@Component
@Order(0)
record HomeEndpoint(Reads reads, Clock clock) implements Route.Group {
    @Override
    public List<Route> routes() {
        return List.of(Route.get("/v1/users/{user}/home", this::home));
    }

    private CompletableFuture<Reply> home(Request request) {
        UserId reader = request.user();
        return reads.page(
                Query.ofPage(request).ownedBy(reader),
                viewer -> viewer.showing(new HomeTimeline(viewer, reader, clock)));
    }
}
