package dev.roost.timeline.feed;

import dev.roost.common.feed.Counted;
import dev.roost.common.feed.Entry;
import dev.roost.common.feed.Event;
import dev.roost.common.feed.FeedTables;
import dev.roost.common.feed.Head;
import dev.roost.common.feed.Mark;
import dev.roost.common.feed.Profile;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Tie;
import dev.roost.common.feed.Tweet;
import dev.roost.common.feed.User;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that this instance remembers of one generation. To forget everything, the follower starts new ones. */
final class Caches {
    final FeedTables tables;
    final Tail tail;
    /** Counts the entries that added tweets past the tail, each of which outdates every front. */
    int imports;

    final Map<UserId, EventId> promotions = new ConcurrentHashMap<>();
    final LogCache<UserId, User> users =
            new LogCache<>(0.08, user -> 500 + 150 * user.lists().byTag().size());
    final LogCache<UserId, Profile> profiles = new LogCache<>(0.03, profile -> 300 + bytes(profile.data()));
    final LogCache<UserId, Newest> authors =
            new LogCache<>(0.05, newest -> 300 + 36 * newest.ids().size());
    final LogCache<UserId, Circle> circles = new LogCache<>(0.15, Circle::bytes);
    final LogCache<EventId, Optional<Counted>> tweets =
            new LogCache<>(0.25, tweet -> tweet.map(Caches::bytes).orElse(200));
    final LogCache<Mark, Optional<EventId>> marks = new LogCache<>(0.03, id -> 500);

    Caches(FeedTables tables, Tail tail, List<Ref> celebrities) {
        this.tables = tables;
        this.tail = tail;
        celebrities.forEach(celebrity -> promotions.put(celebrity.user(), celebrity.id()));
    }

    private static int bytes(Counted counted) {
        Tweet.Content content = counted.tweet().content();
        // The text is held three times: as it is, and in the JSON of the tweet as characters and as bytes.
        return 1200
                + (content == null ? 0 : 3 * (bytes(content.text()) + bytes(content.data())))
                + 200 * counted.tweet().mentions().size();
    }

    private static int bytes(@Nullable String text) {
        return text == null ? 0 : 2 * text.length();
    }

    /** Returns false if these caches cannot follow the entry, and so must be dropped. */
    boolean apply(Entry entry) {
        // Users go first: a list is filled by way of its user, who must be current once the list has been touched.
        entry.users().forEach(user -> users.put(user.id(), user));
        boolean followed = entry.events().stream().allMatch(event -> apply(event, entry.head()));
        entry.tallies().forEach(tally -> tweets.update(tally.tweet(), known -> known.map(tweet -> tweet.with(tally))));
        return followed;
    }

    private boolean apply(Event event, Head head) {
        if (event instanceof Event.OfFact change) {
            change.fact().marks().forEach(marks::forget);
            if (change.fact() instanceof Tie tie && tie.kind() == Tie.Kind.FOLLOW) {
                circles.forget(tie.from());
            }
        }
        if (event instanceof Event.Posted posted) {
            add(posted.fact());
        } else if (event instanceof Event.Remains remains) {
            tweets.forget(remains.fact().id());
        } else if (event instanceof Event.OfTweet changed) {
            revise(changed.fact());
        } else if (event instanceof Event.Described described) {
            profiles.forget(described.profile().user());
        } else if (event instanceof Event.Promoted promoted) {
            promotions.put(promoted.user(), promoted.id());
        } else if (event instanceof Event.Recounted recounted) {
            recounted.users().forEach(users::forget);
            recounted.tweets().forEach(tweets::forget);
        } else if (event instanceof Event.Forget forget) {
            forget(forget, head);
        }
        return !(event instanceof Event.ForgetAll || event instanceof Event.Unknown);
    }

    private void add(Tweet tweet) {
        tweets.put(tweet.id(), Optional.of(Counted.fresh(tweet)));
        authors.update(tweet.author(), newest -> newest.plus(tweet.id()));
        tail.add(tweet.ref());
    }

    private void revise(Tweet tweet) {
        tweets.update(tweet.id(), known -> known.map(old -> old.with(tweet)));
        if (!tweet.live()) {
            authors.update(tweet.author(), newest -> newest.minus(tweet.id()));
        }
    }

    private void forget(Event.Forget forget, Head head) {
        Stream.of(users, profiles, authors, circles)
                .forEach(cache -> forget.users().forEach(cache::forget));
        forget.tweets().forEach(tweets::forget);
        marks.forgetAll();
        tail.raiseFloor(head.homeFloor());
        if (!forget.tweets().isEmpty()) {
            imports++;
        }
    }
}
