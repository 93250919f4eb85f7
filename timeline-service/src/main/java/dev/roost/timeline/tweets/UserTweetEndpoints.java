package dev.roost.timeline.tweets;

import static java.util.Objects.requireNonNull;

import dev.roost.common.feed.ListKind;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Tweet;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.views.TweetView;
import dev.roost.timeline.feed.Feed;
import dev.roost.timeline.paging.Merge;
import dev.roost.timeline.paging.Source;
import dev.roost.timeline.reading.Query;
import dev.roost.timeline.reading.Reads;
import dev.roost.timeline.reading.Viewer;
import dev.roost.timeline.web.Reply;
import dev.roost.timeline.web.Request;
import dev.roost.timeline.web.Route;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The pages of tweets that belong to a user. */
@Component
record UserTweetEndpoints(Reads reads) implements Route.Group {
    private static final String REPLIES = "replies";
    private static final String RETWEETS = "retweets";

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/v1/users/{user}/tweets", this::tweets), Route.get("/v1/users/{user}/likes", this::likes));
    }

    private CompletableFuture<Reply> tweets(Request request) {
        UserId author = request.user();
        Query query = Query.ofPage(request, "exclude", "external_id");
        Set<String> excluded =
                query.choices("exclude", List.of(REPLIES, RETWEETS)).orElse(Set.of());
        Optional<String> name = query.get("external_id").map(Tweet::checkedExternalId);
        return reads.page(
                query,
                viewer -> viewer.sees(author)
                        ? Source.of(
                                merge -> gather(merge, viewer.feed(), author, name),
                                rows -> without(excluded, viewer, rows))
                        : Source.<TweetView>empty());
    }

    private static void gather(Merge merge, Feed feed, UserId author, Optional<String> name) {
        name.ifPresentOrElse(
                given -> merge.add(
                        feed.named(author, given).stream()
                                .map(id -> new Ref(id, author))
                                .toList(),
                        false),
                () -> Pull.into(merge, feed, Map.of(author, merge.window())));
    }

    private static Map<EventId, TweetView> without(Set<String> excluded, Viewer viewer, List<Ref> rows) {
        return viewer.views(viewer.shown(rows.stream().map(Ref::id)).stream()
                .filter(shown ->
                        !excluded.contains(REPLIES) || shown.entry().tweet().parent() == null)
                .filter(shown ->
                        !excluded.contains(RETWEETS) || shown.entry().tweet().retweetOf() == null)
                .toList());
    }

    private CompletableFuture<Reply> likes(Request request) {
        UserId liker = request.user();
        return reads.page(
                Query.ofPage(request),
                viewer -> viewer.sees(liker)
                        ? Source.ofLists(
                                viewer.feed(),
                                viewer.feed().user(liker),
                                List.of(ListKind.LIKES),
                                likes -> liked(viewer, likes))
                        : Source.<TweetView>empty());
    }

    private static Map<EventId, TweetView> liked(Viewer viewer, List<Ref> likes) {
        Map<EventId, TweetView> tweets = viewer.tweets(likes.stream().map(Ref::about));
        return likes.stream()
                .filter(like -> tweets.containsKey(like.about()))
                .collect(Collectors.toMap(Ref::id, like -> requireNonNull(tweets.get(like.about()))));
    }
}
