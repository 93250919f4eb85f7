package dev.roost.timeline.streams;

import dev.roost.common.feed.Counted;
import dev.roost.common.feed.Head;
import dev.roost.common.feed.ListKind;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Tweet;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import dev.roost.timeline.feed.Feed;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What happened between two heads, worked out once for all streams.
 *
 * @param authors who posted above {@code since}; null if that is no longer known
 */
record News(EventId since, @Nullable Set<UserId> authors, List<Revision> revisions) {
    /** Beyond this many, the older retweets of a revised tweet are not followed to their readers. */
    private static final int MOST_RETWEETERS = 1_000;

    /** A tweet that was edited or deleted, and those whose followers may have it before them. */
    record Revision(EventId tweet, UserId author, Set<UserId> retweeters) {}

    static News between(Head earlier, Feed feed) {
        IdRange range = new IdRange(earlier.published(), feed.head().published());
        Set<UserId> authors = feed.tail().authors(range);
        boolean whole = range.isEmpty() || !feed.tail().floor().isAbove(range.above());
        Set<EventId> revised = feed.revisedSince(earlier);
        Map<EventId, Counted> known = feed.tweets(revised);
        List<Counted> tweets =
                revised.stream().flatMap(id -> Stream.ofNullable(known.get(id))).toList();
        List<List<Ref>> retweets =
                feed.newestOf(tweets.stream().map(Counted::tally).toList(), ListKind.RETWEETERS, MOST_RETWEETERS);
        return new News(
                range.above(),
                whole ? authors : null,
                IntStream.range(0, tweets.size())
                        .mapToObj(i -> revision(tweets.get(i).tweet(), retweets.get(i)))
                        .toList());
    }

    private static Revision revision(Tweet tweet, List<Ref> retweets) {
        return new Revision(
                tweet.id(), tweet.author(), retweets.stream().map(Ref::user).collect(Collectors.toSet()));
    }
}
