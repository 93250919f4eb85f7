package dev.roost.fanout.rebuild;

import dev.roost.common.feed.Counted;
import dev.roost.common.feed.Event;
import dev.roost.common.feed.Fact;
import dev.roost.common.feed.FeedTables;
import dev.roost.common.feed.IdLists;
import dev.roost.common.feed.Like;
import dev.roost.common.feed.ListKind;
import dev.roost.common.feed.Lists;
import dev.roost.common.feed.Profile;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Tie;
import dev.roost.common.feed.Tweet;
import dev.roost.common.feed.User;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import dev.roost.common.kv.KvClient;
import dev.roost.fanout.follows.TieTable;
import dev.roost.fanout.likes.Likes;
import dev.roost.fanout.profiles.Profiles;
import dev.roost.fanout.publishing.FeedRows;
import dev.roost.fanout.rebuild.Rebuild.Position;
import dev.roost.fanout.rebuild.Rebuild.Stage;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.sql.Statements;
import dev.roost.fanout.tweets.TweetTable;
import dev.roost.fanout.users.Users;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Copies the ledger's tables to the KV store a slice at a time, as the events that would have made their rows. */
@Component
record Copier(Database database, KvClient kv) {
    private static final int LARGE_ROWS = 1_000;
    private static final int SMALL_ROWS = 4_000;

    record Copied(Position next, int rows) {}

    Copied users(Rebuild rebuild) {
        List<User> users = read(
                reads -> Users.scan(reads, rebuild.scope(), rebuild.position().user(), SMALL_ROWS));
        List<Event> promotions = new ArrayList<>();
        for (User user : users) {
            if (user.promotion() != null) {
                promotions.add(new Event.Promoted(user.promotion(), user.id()));
            }
        }
        FeedRows rows = rowsOf(rebuild, promotions);
        rows.addUsers(users, rebuild.writeTime());
        rows.write(kv);
        return copied(rebuild, users, SMALL_ROWS, User::id, last -> "");
    }

    Copied profiles(Rebuild rebuild) {
        List<Profile> profiles = read(reads ->
                Profiles.scan(reads, rebuild.scope(), rebuild.position().user(), LARGE_ROWS));
        rowsOf(rebuild, profiles.stream().map(Event.Described::new).toList()).write(kv);
        return copied(rebuild, profiles, LARGE_ROWS, Profile::user, last -> "");
    }

    /** Of a deleted tweet a new generation needs only what is left. A timeline under repair may have rows to delete. */
    Copied tweets(Rebuild rebuild) {
        Position at = rebuild.position();
        List<Counted> tweets = read(reads -> TweetTable.scan(reads, rebuild.scope(), at.user(), at.id(), LARGE_ROWS));
        Function<Tweet, Event> deleted = rebuild.scope().reader() == null ? Event.Remains::new : Copier::unlisted;
        FeedRows rows = rowsOf(
                rebuild,
                tweets.stream()
                        .map(Counted::tweet)
                        .map(tweet -> tweet.live() ? new Event.Posted(tweet) : deleted.apply(tweet))
                        .toList());
        rows.addTallies(
                tweets.stream()
                        .map(Counted::tally)
                        .filter(tally -> !tally.lists().equals(Lists.NONE))
                        .toList(),
                rebuild.writeTime());
        rows.write(kv);
        return copied(
                rebuild,
                tweets,
                LARGE_ROWS,
                last -> last.tweet().author(),
                last -> last.tweet().id());
    }

    /** A deleted retweet's mark may be a live one's by now, and must stay. */
    private static Event unlisted(Tweet deleted) {
        return deleted.retweetOf() == null ? new Event.Deleted(deleted) : new Event.Remains(deleted);
    }

    Copied ties(Rebuild rebuild, Tie.Kind kind) {
        Position at = rebuild.position();
        List<Tie> ties = read(reads -> TieTable.of(kind).scan(reads, rebuild.scope(), at.user(), at.key(), SMALL_ROWS));
        rowsOf(rebuild, ties.stream().map(Event.Tied::new).toList()).write(kv);
        return copied(rebuild, ties, SMALL_ROWS, Tie::from, Tie::to);
    }

    Copied likes(Rebuild rebuild) {
        Position at = rebuild.position();
        List<Like> likes = read(reads -> Likes.scan(reads, rebuild.scope(), at.user(), at.id(), LARGE_ROWS));
        rowsOf(rebuild, likes.stream().map(Event.Liked::new).toList()).write(kv);
        return copied(
                rebuild, likes, LARGE_ROWS, Like::user, last -> last.tweet().id());
    }

    /** Removes the follows that the KV store holds for a reader and the ledger does not. */
    void removeStrayFollows(Rebuild rebuild, UserId reader) {
        User user = users(Stream.of(reader)).get(0);
        IdLists.Scan stored =
                new FeedTables(rebuild.generation()).list(user, ListKind.FOLLOWING, IdRange.ALL.upTo(rebuild.id()));
        Set<EventId> stray = IdLists.readAll(kv, stored, database.deadline()).stream()
                .map(Ref::id)
                .collect(Collectors.toCollection(HashSet::new));
        read(reads -> TieTable.of(Tie.Kind.FOLLOW).scan(reads, rebuild.scope(), "", "", Integer.MAX_VALUE))
                .forEach(follow -> stray.remove(follow.id()));
        FeedRows rows = new FeedRows(rebuild.generation());
        stray.forEach(id -> rows.remove(user, ListKind.FOLLOWING, id, rebuild.writeTime()));
        rows.write(kv);
    }

    /** The lists' owners are read after their rows, so their segments reach at least as far. */
    private FeedRows rowsOf(Rebuild rebuild, List<? extends Event> events) {
        List<Fact> facts = events.stream()
                .filter(Event.OfFact.class::isInstance)
                .map(event -> ((Event.OfFact) event).fact())
                .toList();
        Set<EventId> tweets = owners(facts, Fact::placesWithTweets).collect(Collectors.toSet());
        FeedRows rows = new FeedRows(rebuild.generation());
        rows.addEvents(
                events,
                users(owners(facts, Fact::placesWithUsers)),
                read(reads -> TweetTable.select(reads, tweets)).stream()
                        .map(Counted::tally)
                        .toList(),
                rebuild.writeTime());
        return rows;
    }

    private static <K> Stream<K> owners(List<Fact> facts, Function<Fact, List<Fact.Place<K>>> places) {
        return facts.stream().flatMap(fact -> places.apply(fact).stream()).map(Fact.Place::owner);
    }

    private List<User> users(Stream<UserId> ids) {
        Map<UserId, User> users = ids.distinct().collect(Collectors.toMap(id -> id, User::unknown));
        read(reads -> Users.select(reads, users.keySet())).forEach(user -> users.put(user.id(), user));
        return List.copyOf(users.values());
    }

    private <T> List<T> read(Function<Statements, List<T>> query) {
        return database.read(database.deadline(), query);
    }

    private static <T> Copied copied(
            Rebuild rebuild, List<T> rows, int limit, Function<T, UserId> user, Function<T, Object> key) {
        Stage stage = rebuild.position().stage();
        if (rows.size() < limit) {
            return new Copied(Position.startOf(stage.next()), rows.size());
        }
        T last = rows.get(limit - 1);
        return new Copied(
                new Position(stage, user.apply(last).value(), key.apply(last).toString()), limit);
    }
}
