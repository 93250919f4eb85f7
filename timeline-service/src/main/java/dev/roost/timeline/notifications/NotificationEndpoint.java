package dev.roost.timeline.notifications;

import dev.roost.common.ids.UserId;
import dev.roost.timeline.reading.Query;
import dev.roost.timeline.reading.Reads;
import dev.roost.timeline.web.Reply;
import dev.roost.timeline.web.Request;
import dev.roost.timeline.web.Route;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

@Component
record NotificationEndpoint(Reads reads) implements Route.Group {

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/v1/users/{user}/notifications", this::notifications));
    }

    private CompletableFuture<Reply> notifications(Request request) {
        UserId owner = request.user();
        Query query = Query.ofPage(request, "types").ownedBy(owner);
        Set<String> all = Notifications.TYPES.keySet();
        Set<String> types = query.choices("types", all).orElse(all);
        return reads.page(query, viewer -> new Notifications(viewer, owner, types));
    }
}
