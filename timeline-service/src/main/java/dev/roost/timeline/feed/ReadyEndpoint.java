package dev.roost.timeline.feed;

import dev.roost.timeline.web.Reply;
import dev.roost.timeline.web.Route;
import java.util.List;
import org.springframework.stereotype.Component;

@Component
record ReadyEndpoint(FreshFeed fresh) implements Route.Group {
    @Override
    public List<Route> routes() {
        return List.of(Route.get("/internal/ready", request -> fresh.answer(request, feed -> Reply.NO_CONTENT)));
    }
}
