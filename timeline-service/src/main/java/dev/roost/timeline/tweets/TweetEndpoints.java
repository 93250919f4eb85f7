package dev.roost.timeline.tweets;

import static java.util.Objects.requireNonNull;

import dev.roost.common.feed.ListKind;
import dev.roost.common.http.PageQuery;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.EventId;
import dev.roost.timeline.reading.Query;
import dev.roost.timeline.reading.Reads;
import dev.roost.timeline.reading.Viewer;
import dev.roost.timeline.users.Member;
import dev.roost.timeline.web.Reply;
import dev.roost.timeline.web.Request;
import dev.roost.timeline.web.Route;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

@Component
record TweetEndpoints(Reads reads) implements Route.Group {

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/v1/tweets", this::tweets),
                Route.get("/v1/tweets/{id}", this::tweet),
                Route.get("/v1/tweets/{id}/likes", this::likers),
                Route.get("/v1/tweets/{id}/retweets", this::retweeters),
                Route.get("/v1/tweets/{id}/context", this::context));
    }

    private CompletableFuture<Reply> tweets(Request request) {
        Query query = Query.of(request, "ids");
        List<EventId> ids = query.ids(EventId::parse);
        return reads.batch(query, ids, viewer -> viewer.tweets(ids.stream()));
    }

    private CompletableFuture<Reply> tweet(Request request) {
        EventId tweet = request.id();
        return reads.one(
                Query.of(request),
                viewer -> requireNonNull(
                        viewer.views(List.of(find(viewer, tweet))).get(tweet)));
    }

    private CompletableFuture<Reply> likers(Request request) {
        return users(request.id(), ListKind.LIKERS, request);
    }

    private CompletableFuture<Reply> retweeters(Request request) {
        return users(request.id(), ListKind.RETWEETERS, request);
    }

    private CompletableFuture<Reply> users(EventId id, ListKind list, Request request) {
        return reads.page(
                Query.ofPage(request),
                viewer -> Member.seenIn(viewer, find(viewer, id).tweet().tally(), list));
    }

    private CompletableFuture<Reply> context(Request request) {
        EventId tweet = request.id();
        Query query = Query.of(request, "after", "limit");
        PageQuery page = query.page();
        return reads.answer(query, page.limit(), viewer -> {
            Context context = Context.of(viewer, find(viewer, tweet).tweet(), page);
            return Reply.json(
                    Reads.expanded(query, viewer, context, context::named),
                    query.link("next", "after", context.newer()));
        });
    }

    private static Viewer.Shown find(Viewer viewer, EventId id) {
        return viewer.shown(Stream.of(id)).stream().findFirst().orElseThrow(() -> Problem.tweetNotFound(id));
    }
}
