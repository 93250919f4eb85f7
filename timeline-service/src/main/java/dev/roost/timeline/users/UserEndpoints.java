package dev.roost.timeline.users;

import dev.roost.common.feed.ListKind;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.UserId;
import dev.roost.timeline.paging.Source;
import dev.roost.timeline.reading.Query;
import dev.roost.timeline.reading.Reads;
import dev.roost.timeline.web.Reply;
import dev.roost.timeline.web.Request;
import dev.roost.timeline.web.Route;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

@Component
record UserEndpoints(Reads reads) implements Route.Group {

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/v1/users", this::users),
                Route.get("/v1/users/{user}", this::user),
                Route.get("/v1/users/{user}/relationships", this::relationships),
                Route.get("/v1/users/{user}/followers", this::followers),
                Route.get("/v1/users/{user}/following", this::following),
                Route.get("/v1/users/{user}/blocks", this::blocks),
                Route.get("/v1/users/{user}/mutes", this::mutes));
    }

    private CompletableFuture<Reply> users(Request request) {
        Query query = Query.of(request, "ids");
        List<UserId> ids = query.ids(UserId::parse);
        return reads.batch(query, ids, viewer -> viewer.users(ids.stream()));
    }

    private CompletableFuture<Reply> user(Request request) {
        UserId id = request.user();
        return reads.one(
                Query.of(request),
                viewer -> Optional.ofNullable(viewer.users(Stream.of(id)).get(id))
                        .orElseThrow(() -> Problem.notFound("user_not_found", "there is no user " + id + " to show")));
    }

    private CompletableFuture<Reply> relationships(Request request) {
        UserId id = request.user();
        Query query = Query.of(request, "ids");
        List<UserId> others = query.ids(UserId::parse);
        return reads.batch(query, others, viewer -> Relationship.of(viewer.feed(), id, others));
    }

    private CompletableFuture<Reply> followers(Request request) {
        return publicList(request.user(), ListKind.FOLLOWERS, request);
    }

    private CompletableFuture<Reply> following(Request request) {
        return publicList(request.user(), ListKind.FOLLOWING, request);
    }

    private CompletableFuture<Reply> blocks(Request request) {
        return ownList(request.user(), ListKind.BLOCKS, request);
    }

    private CompletableFuture<Reply> mutes(Request request) {
        return ownList(request.user(), ListKind.MUTES, request);
    }

    private CompletableFuture<Reply> publicList(UserId user, ListKind list, Request request) {
        return reads.page(
                Query.ofPage(request),
                viewer -> viewer.sees(user)
                        ? Member.seenIn(viewer, viewer.feed().user(user), list)
                        : Source.<Member>empty());
    }

    /** A screen that undoes blocks has to show the blocked, so nobody's blocks apply here. */
    private CompletableFuture<Reply> ownList(UserId user, ListKind list, Request request) {
        return reads.page(
                Query.ofPage(request).withoutViewer(),
                viewer -> Member.allIn(viewer.feed(), viewer.feed().user(user), list));
    }
}
