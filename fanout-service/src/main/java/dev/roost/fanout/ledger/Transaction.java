package dev.roost.fanout.ledger;

import dev.roost.common.feed.Entry;
import dev.roost.common.feed.Event;
import dev.roost.common.feed.Head;
import dev.roost.common.feed.Tally;
import dev.roost.common.feed.User;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.fanout.sql.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One batch of commands. Whatever its size it takes three round trips: lock and read, write, commit. */
public final class Transaction {
    private final Statements reads = new Statements();
    private final Statements writes = new Statements();
    private final List<LedgerClock> clock = LedgerClock.lock(reads);
    private final Map<Class<?>, WorkingSet> sets = new LinkedHashMap<>();
    private final Map<UserId, User> users = new LinkedHashMap<>();
    private final Map<EventId, Tally> tallies = new LinkedHashMap<>();
    private final List<Event> events = new ArrayList<>();
    private boolean bulk;

    Transaction() {}

    /** The batch's one working set of a type. */
    public <T extends WorkingSet> T workingSet(Class<T> type, Function<Transaction, T> create) {
        return type.cast(sets.computeIfAbsent(type, missing -> create.apply(this)));
    }

    /** For preparing: these run under the lock, ahead of the working sets' reads. */
    public Statements reads() {
        return reads;
    }

    /** For deciding: these run ahead of the working sets' writes. */
    public Statements writes() {
        return writes;
    }

    public LedgerClock clock() {
        return clock.get(0);
    }

    public void emit(Event event) {
        events.add(event);
    }

    public void emit(User changed) {
        users.put(changed.id(), changed);
    }

    public void emit(Tally changed) {
        tallies.put(changed.tweet(), changed);
    }

    /** Marks the entry as part of an import: readers are told what to forget, not every row. */
    public void markBulk() {
        bulk = true;
    }

    void load(Connection connection) throws SQLException {
        sets.values().forEach(set -> set.load(reads));
        reads.run(connection);
    }

    Commit store(Connection connection) throws SQLException {
        sets.values().forEach(set -> set.store(writes));
        Head head = clock().before();
        List<ChangeLog.Stored> entries = new ArrayList<>();
        if (!events.isEmpty() || !users.isEmpty() || clock().hasChanged()) {
            head = clock().store(writes);
            entries.add(ChangeLog.append(
                    writes, new Entry(head, List.copyOf(users.values()), List.copyOf(tallies.values()), events), bulk));
        }
        writes.run(connection);
        return new Commit(clock().before(), entries, head);
    }
}
