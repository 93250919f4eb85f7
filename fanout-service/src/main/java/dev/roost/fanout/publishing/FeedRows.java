package dev.roost.fanout.publishing;

import static java.util.Objects.requireNonNull;

import dev.roost.common.feed.Entry;
import dev.roost.common.feed.Event;
import dev.roost.common.feed.Fact;
import dev.roost.common.feed.FeedTables;
import dev.roost.common.feed.Head;
import dev.roost.common.feed.HeadTable;
import dev.roost.common.feed.ListKind;
import dev.roost.common.feed.Mark;
import dev.roost.common.feed.Owner;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Slot;
import dev.roost.common.feed.Tally;
import dev.roost.common.feed.User;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.kv.KvClient;
import dev.roost.common.kv.Writes;
import dev.roost.fanout.ledger.ChangeLog;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The KV rows that follow from entries. Each carries its entry's write time, so a repeated or late write loses. */
public final class FeedRows {
    private static final Duration TIME_PER_CALL = Duration.ofSeconds(10);

    private final FeedTables tables;
    private final Writes writes = new Writes();

    public FeedRows(String generation) {
        tables = new FeedTables(generation);
    }

    /** Adds the rows that entries change, and the entries themselves. Returns the last one's head. */
    public Head addEntries(List<ChangeLog.Stored> entries) {
        Head last = null;
        for (ChangeLog.Stored stored : entries) {
            Entry entry = Entry.decode(stored.body());
            last = entry.head();
            addUsers(entry.users(), last.writeTime());
            addTallies(entry.tallies(), last.writeTime());
            addEvents(entry.events(), entry.users(), entry.tallies(), last.writeTime());
            tables.log(writes, last, ReadersEntry.of(entry, stored));
        }
        return requireNonNull(last);
    }

    public void addUsers(List<User> users, long time) {
        users.forEach(user -> tables.user(user.id()).set(writes, user, time));
    }

    public void addTallies(List<Tally> tallies, long time) {
        tallies.forEach(tally -> tables.tally(tally.tweet()).set(writes, tally, time));
    }

    /** {@code users} and {@code tallies} hold the owner of every list that the events change. */
    public void addEvents(List<? extends Event> events, List<User> users, List<Tally> tallies, long time) {
        Map<UserId, Owner> usersById = users.stream().collect(Collectors.toMap(User::id, user -> user));
        Map<EventId, Owner> talliesById = tallies.stream().collect(Collectors.toMap(Tally::tweet, tally -> tally));
        for (Event event : events) {
            addOwnRow(event, time);
            if (event instanceof Event.OfFact change) {
                Fact fact = change.fact();
                boolean holds = change instanceof Event.Added;
                list(fact.placesWithUsers(), usersById, holds, time);
                list(fact.placesWithTweets(), talliesById, holds, time);
                for (Mark mark : fact.marks()) {
                    Slot slot = mark.deed() == Mark.Deed.NAME
                            ? tables.name(requireNonNull(usersById.get(mark.user())), fact.id(), mark.object())
                            : tables.mark(mark);
                    slot.set(writes, holds ? fact.id() : null, time);
                }
            }
        }
    }

    private void addOwnRow(Event event, long time) {
        if (event instanceof Event.OfTweet changed) {
            tables.tweet(changed.fact().id()).set(writes, changed.fact(), time);
        } else if (event instanceof Event.Described described) {
            tables.profile(described.profile().user()).set(writes, described.profile(), time);
        } else if (event instanceof Event.Promoted promoted) {
            tables.celebrities().put(writes, new Ref(promoted.id(), promoted.user()), time);
        } else if (event instanceof Event.Unknown) {
            throw Problem.unavailable("the change log holds an event of a newer release, which must publish it");
        }
    }

    private <K> void list(List<Fact.Place<K>> places, Map<K, Owner> owners, boolean holds, long time) {
        for (Fact.Place<K> place : places) {
            if (place.list().hasRows()) {
                Owner owner = requireNonNull(owners.get(place.owner()));
                if (holds) {
                    tables.segment(owner, place.list(), place.row().id()).put(writes, place.row(), time);
                } else {
                    remove(owner, place.list(), place.row().id(), time);
                }
            }
        }
    }

    public void remove(Owner owner, ListKind kind, EventId id, long time) {
        tables.segment(owner, kind, id).remove(writes, id, time);
    }

    void writeThenMove(HeadTable heads, Head head) {
        heads.write(writes, head, TIME_PER_CALL);
    }

    public void write(KvClient kv) {
        kv.write(writes, TIME_PER_CALL);
    }
}
