package dev.roost.timeline.home;

import dev.roost.common.feed.ListKind;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Tweet;
import dev.roost.common.http.PageQuery;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import dev.roost.timeline.feed.Front;
import dev.roost.timeline.paging.Merge;
import dev.roost.timeline.paging.Page;
import dev.roost.timeline.paging.Source;
import dev.roost.timeline.reading.Viewer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a home timeline holds of its candidates. Rows stay after an unfollow, a delete or a mute, and are left out here,
 * before any limit.
 */
public final class HomeTimeline implements Source<Viewer.Shown> {
    /** A retweet is left out if one of this many older entries, no older than this, shows the same tweet. */
    private static final int REPEAT_ENTRIES = 40;

    private static final Duration REPEAT_TIME = Duration.ofHours(24);

    private final Viewer viewer;
    private final UserId reader;
    private final Home home;

    public HomeTimeline(Viewer viewer, UserId reader, Clock clock) {
        this.viewer = viewer;
        this.reader = reader;
        home = new Home(viewer.feed(), reader, clock);
    }

    @Override
    public void gather(Merge merge) {
        home.gather(merge);
    }

    @Override
    public Map<EventId, Viewer.Shown> show(List<Ref> candidates) {
        List<Viewer.Shown> passing = passing(candidates);
        Map<EventId, Viewer.Shown> shown = new HashMap<>(2 * passing.size());
        EventId oldestRetweet = EventId.MAX;
        for (Viewer.Shown each : passing) {
            shown.put(each.id(), each);
            oldestRetweet = mayRepeat(each) ? EventId.min(oldestRetweet, each.id()) : oldestRetweet;
        }
        if (!oldestRetweet.equals(EventId.MAX)) {
            NavigableMap<EventId, Tweet> entries = new TreeMap<>(Direction.OLDER.order());
            passing.forEach(each -> entries.put(each.id(), each.entry().tweet()));
            lookBack(entries, oldestRetweet);
            shown.values().removeIf(each -> repeats(each.entry().tweet(), entries));
        }
        return shown;
    }

    /** Many candidates come only after many were left out. Then it pays to drop hidden authors before reading tweets. */
    private List<Viewer.Shown> passing(List<Ref> candidates) {
        List<Ref> read = new ArrayList<>(candidates);
        read.removeIf(row -> !home.reads(row.user()));
        List<EventId> ids = new ArrayList<>(read.size());
        for (Ref row : read.size() > Front.SIZE ? viewer.seenOf(read) : read) {
            ids.add(row.id());
        }
        List<Viewer.Shown> shown = viewer.shown(ids);
        List<Tweet> tweets = new ArrayList<>(shown.size());
        shown.forEach(each -> tweets.add(each.entry().tweet()));
        Predicate<Tweet> welcome = welcome(tweets);
        shown.removeIf(each -> !welcome.test(each.entry().tweet()));
        return shown;
    }

    /** Whether a tweet, by its author or as retweeted by one of {@code retweeters}, may be in this timeline. */
    public boolean mayHold(Tweet tweet, Collection<UserId> retweeters) {
        boolean reaches = (home.reads(tweet.author()) && welcome(List.of(tweet)).test(tweet))
                || !viewer.seen(retweeters.stream().filter(home::reads)).isEmpty();
        return reaches && viewer.sees(tweet.author());
    }

    /** Tells which of some tweets are no reply, or a reply in a conversation that the reader has a part in or follows. */
    private Predicate<Tweet> welcome(List<Tweet> tweets) {
        List<UserId> followed = new ArrayList<>();
        for (Tweet tweet : tweets) {
            if (tweet.parent() != null && home.reads(tweet.parent().author())) {
                followed.add(tweet.parent().author());
            }
        }
        Set<UserId> answered = viewer.seen(followed);
        return tweet -> {
            Tweet.Parent parent = tweet.parent();
            return parent == null
                    || tweet.author().equals(reader)
                    || parent.author().equals(reader)
                    || parent.author().equals(tweet.author())
                    || answered.contains(parent.author());
        };
    }

    /** Most retweets need no look back: nobody else ever retweeted the tweet, and it is not itself near them. */
    private boolean mayRepeat(Viewer.Shown shown) {
        Tweet original = shown.tweet().tweet();
        return shown.entry().tweet().retweetOf() != null
                && (shown.tweet().tally().lists().of(ListKind.RETWEETERS).added() > 1
                        || (home.reads(original.author())
                                && repeatRange(shown.id()).contains(original.id())));
    }

    /** Adds older entries until all that the retweet is to be compared with are there. */
    private void lookBack(NavigableMap<EventId, Tweet> entries, EventId retweet) {
        Source<Tweet> older = Source.of(
                home::gather,
                candidates -> passing(candidates).stream()
                        .map(shown -> shown.entry().tweet())
                        .collect(Collectors.toMap(Tweet::id, tweet -> tweet)));
        EventId before = entries.lastKey();
        int missing = REPEAT_ENTRIES - entries.tailMap(retweet, false).size();
        while (missing > 0 && before != null) {
            IdRange range = repeatRange(retweet).upTo(before.previous());
            Page<Tweet> page = Page.of(older, new PageQuery(range, Direction.OLDER, missing), retweet);
            page.items().forEach(entry -> entries.put(entry.id(), entry));
            missing -= page.items().size();
            before = page.older();
        }
    }

    private static boolean repeats(Tweet entry, NavigableMap<EventId, Tweet> entries) {
        if (entry.retweetOf() == null) {
            return false;
        }
        IdRange range = repeatRange(entry.id());
        // A walk, since a stream over a part of a map would first count it.
        Iterator<Tweet> older = entries.tailMap(entry.id(), false).values().iterator();
        for (int i = 0; i < REPEAT_ENTRIES && older.hasNext(); i++) {
            Tweet other = older.next();
            if (other.shows().equals(entry.shows()) && range.contains(other.id())) {
                return true;
            }
        }
        return false;
    }

    private static IdRange repeatRange(EventId retweet) {
        return new IdRange(
                EventId.firstAt(retweet.epochMillis() - REPEAT_TIME.toMillis()).previous(), retweet.previous());
    }
}
