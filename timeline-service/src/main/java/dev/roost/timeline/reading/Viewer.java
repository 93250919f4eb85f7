package dev.roost.timeline.reading;

import static java.util.Objects.requireNonNull;

import dev.roost.common.feed.Counted;
import dev.roost.common.feed.ListKind;
import dev.roost.common.feed.Mark;
import dev.roost.common.feed.Profile;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Tie;
import dev.roost.common.feed.Tweet;
import dev.roost.common.feed.User;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.views.TweetView;
import dev.roost.common.views.UserView;
import dev.roost.common.views.View;
import dev.roost.timeline.feed.Feed;
import dev.roost.timeline.paging.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The feed as one user, or nobody in particular, may see it. Every read shows users and tweets through here. */
public final class Viewer {
    private final Feed feed;
    private final @Nullable User user;
    private final boolean mutes;
    private final boolean reactions;
    private final IntConsumer room;

    /** A live entry, and the live tweet that it shows, which is another only for a retweet. */
    public record Shown(Counted entry, Counted tweet) {
        public EventId id() {
            return entry.tweet().id();
        }
    }

    Viewer(Feed feed, @Nullable User user, boolean mutes, boolean reactions, IntConsumer room) {
        this.feed = feed;
        this.user = user;
        this.mutes = mutes;
        this.reactions = reactions;
        this.room = room;
    }

    public Feed feed() {
        return feed;
    }

    /** For a reply that holds more than its limit says. It may wait, or refuse. */
    public void makeRoom(int entries) {
        room.accept(entries);
    }

    public boolean sees(UserId other) {
        return !seen(List.of(other)).isEmpty();
    }

    /** Those of the users who are not hidden. */
    public Set<UserId> seen(Stream<UserId> users) {
        return seen(users.toList());
    }

    public Set<UserId> seen(List<UserId> users) {
        Map<UserId, User> found = feed.users(users);
        found.values().removeIf(other -> !other.active());
        Set<UserId> seen = found.keySet();
        if (user != null && !seen.isEmpty()) {
            UserId self = user.id();
            Map<Mark, UserId> hiding = new HashMap<>();
            ask(hiding, ListKind.BLOCKS, seen, other -> Tie.Kind.BLOCK.mark(self, other));
            ask(hiding, ListKind.BLOCKERS, seen, other -> Tie.Kind.BLOCK.mark(other, self));
            ask(hiding, ListKind.MUTES, mutes ? seen : Set.of(), other -> Tie.Kind.MUTE.mark(self, other));
            feed.marks(hiding.keySet()).keySet().forEach(mark -> seen.remove(hiding.get(mark)));
        }
        return seen;
    }

    /** Most viewers' lists are empty, and then no mark is looked up. */
    private <T> void ask(Map<Mark, T> marks, ListKind list, Collection<T> objects, Function<T, Mark> mark) {
        if (user != null && user.lists().count(list) > 0) {
            objects.forEach(object -> marks.put(mark.apply(object), object));
        }
    }

    /** Those of the rows that do not name a hidden user. */
    public List<Ref> seenOf(List<Ref> rows) {
        Set<UserId> seen = seen(rows.stream().map(Ref::user));
        return rows.stream().filter(row -> seen.contains(row.user())).toList();
    }

    /** Those of the entries that are not deleted or by a hidden user, nor retweets of such a tweet. */
    public List<Shown> shown(Stream<EventId> ids) {
        return shown(ids.toList());
    }

    public List<Shown> shown(List<EventId> ids) {
        Collection<Counted> entries = feed.tweets(ids).values();
        List<EventId> retweeted = new ArrayList<>();
        List<UserId> authors = new ArrayList<>(ids.size());
        entries.removeIf(entry -> !entry.tweet().live());
        for (Counted entry : entries) {
            Ref original = entry.tweet().retweetOf();
            authors.add(entry.tweet().author());
            if (original != null) {
                retweeted.add(original.id());
                authors.add(original.user());
            }
        }
        Map<EventId, Counted> originals = feed.tweets(retweeted);
        Set<UserId> seen = seen(authors);
        List<Shown> shown = new ArrayList<>(entries.size());
        for (Counted entry : entries) {
            Counted tweet = entry.tweet().retweetOf() == null
                    ? entry
                    : originals.get(entry.tweet().shows());
            if (tweet != null
                    && tweet.tweet().live()
                    && seen.contains(tweet.tweet().author())
                    && seen.contains(entry.tweet().author())) {
                shown.add(new Shown(entry, tweet));
            }
        }
        return shown;
    }

    public Map<EventId, TweetView> tweets(Stream<EventId> ids) {
        return views(shown(ids));
    }

    /** The entries of a list, as a page holds them. A plain tweet looks the same to everyone, and is written out once. */
    public Source<View> showing(Source<Shown> list) {
        return Source.of(list::gather, candidates -> {
            Map<EventId, View> views = new HashMap<>(2 * candidates.size());
            List<Shown> particular = new ArrayList<>();
            for (Shown shown : list.show(candidates).values()) {
                if (reactions || shown.entry().tweet().retweetOf() != null) {
                    particular.add(shown);
                } else {
                    views.put(shown.id(), new WrittenTweet(shown.entry()));
                }
            }
            views.putAll(views(particular));
            return views;
        });
    }

    public Map<EventId, TweetView> views(List<Shown> entries) {
        Function<EventId, TweetView.@Nullable Reactions> reactionsTo = reactions
                ? reactionsTo(entries.stream()
                        .map(shown -> shown.entry().tweet().shows())
                        .toList())
                : id -> null;
        Map<EventId, TweetView> views = new HashMap<>();
        for (Shown shown : entries) {
            Tweet entry = shown.entry().tweet();
            views.put(
                    entry.id(),
                    TweetView.of(
                            shown.entry(),
                            entry.retweetOf() == null ? null : shown.tweet(),
                            reactionsTo.apply(entry.shows())));
        }
        return views;
    }

    private Function<EventId, TweetView.@Nullable Reactions> reactionsTo(List<EventId> tweets) {
        UserId self = requireNonNull(user).id();
        Function<EventId, Mark> liked = tweet -> Mark.of(Mark.Deed.LIKE, self, tweet);
        Function<EventId, Mark> retweeted = tweet -> Mark.of(Mark.Deed.RETWEET, self, tweet);
        Map<Mark, EventId> asked = new HashMap<>();
        ask(asked, ListKind.LIKES, tweets, liked);
        ask(asked, ListKind.RETWEETS, tweets, retweeted);
        Set<Mark> set = feed.marks(asked.keySet()).keySet();
        return tweet -> new TweetView.Reactions(set.contains(liked.apply(tweet)), set.contains(retweeted.apply(tweet)));
    }

    public Map<UserId, UserView> users(Stream<UserId> ids) {
        // A muted user's tweet is left out of a timeline, but their name in another's is not.
        Set<UserId> seen = new Viewer(feed, user, false, false, room).seen(ids);
        makeRoom(seen.size() / Room.USERS_PER_ENTRY);
        Map<UserId, Profile> profiles = feed.profiles(seen);
        return feed.users(seen).values().stream()
                .collect(Collectors.toMap(
                        User::id, other -> UserView.of(other, requireNonNull(profiles.get(other.id())))));
    }
}
