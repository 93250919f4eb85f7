package dev.roost.fanout.publishing;

import dev.roost.common.feed.Head;
import dev.roost.common.retry.Deadline;
import dev.roost.fanout.ledger.ChangeLog;
import dev.roost.fanout.ledger.Commit;
import dev.roost.fanout.ledger.LedgerClock;
import dev.roost.fanout.sql.Database;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ledger as a publisher finds it, from one entry on.
 *
 * @param startTime the write time of that entry, if the ledger has it
 * @param entries the next ones after it
 */
record Backlog(Publication record, List<Long> startTime, List<ChangeLog.Stored> entries, long newestEntry) {
    /** The record is read last, so it knows of any switch of generation among the entries. */
    static Backlog read(Database database, long start, Deadline deadline) {
        return database.<Supplier<Backlog>>read(deadline, reads -> {
                    List<Long> startTime = ChangeLog.writeTimeOf(reads, start);
                    List<ChangeLog.Stored> entries = ChangeLog.after(reads, start);
                    Supplier<Head> newest = LedgerClock.peek(reads);
                    List<Publication> record = Publication.select(reads);
                    return () -> new Backlog(
                            record.get(0),
                            startTime,
                            upToSecondBulk(entries),
                            newest.get().number());
                })
                .get();
    }

    /** An import waits for its chunk before last. Were both in one round, it and the publisher would idle in turn. */
    private static List<ChangeLog.Stored> upToSecondBulk(List<ChangeLog.Stored> entries) {
        return entries.subList(
                0,
                IntStream.range(0, entries.size())
                        .filter(i -> entries.get(i).bulk())
                        .skip(1)
                        .findFirst()
                        .orElse(entries.size()));
    }

    /** As of a commit, from the entry before it. */
    static Backlog of(Publication record, Commit commit) {
        return new Backlog(
                record,
                List.of(commit.before().writeTime()),
                commit.entries(),
                commit.head().number());
    }

    /** Whether the head is still to be moved to this generation. A first generation takes no other's place. */
    boolean isOpening(@Nullable Head head) {
        return !record.opened()
                && (head == null
                        || (record.published() > 0 && !head.generation().equals(record.generation())));
    }

    /** Why the ledger does not lead on from {@code head}, if it does not. {@code seen} is a head that was there earlier. */
    @Nullable
    String mismatch(@Nullable Head head, @Nullable Head seen) {
        if (head == null) {
            return "the KV store has lost the feed's data";
        }
        if (!head.generation().equals(record.generation())) {
            return "the KV store holds another generation of the feed than the ledger does";
        }
        if (head.number() < record.published() || (seen != null && head.writeTime() < seen.writeTime())) {
            return "the KV store is behind what was published to it";
        }
        return startTime.contains(head.writeTime()) ? null : "the KV store holds changes that the ledger has lost";
    }
}
