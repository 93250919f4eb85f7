package dev.roost.fanout.ledger;

import dev.roost.common.feed.Entry;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.sql.Statements;
import java.util.List;

/** The {@code change_log} table: entries from their commit until nothing can need them again. */
public final class ChangeLog {
    private static final int MOST_ENTRIES = 500;
    private static final int MOST_BYTES = 1 << 20;

    /** {@code bulk} says that the entry is part of an import. */
    public record Stored(byte[] body, boolean bulk) {}

    private ChangeLog() {}

    static Stored append(Statements writes, Entry entry, boolean bulk) {
        Stored stored = new Stored(entry.encode(), bulk);
        writes.update(
                "insert into change_log values (?, ?, ?, ?)",
                entry.head().number(),
                entry.head().writeTime(),
                bulk,
                stored.body());
        return stored;
    }

    /** The next entries after {@code number}, bounded in count and size. */
    public static List<Stored> after(Statements reads, long number) {
        return reads.query(
                """
                select body, bulk from (
                  select number, body, bulk, sum(length(body)) over (order by number) - length(body) as bytes_before
                  from change_log where number > ? order by number limit ?) entries
                where bytes_before < ? order by number""", row -> new Stored(row.bytes("body"), row.flag("bulk")), number, MOST_ENTRIES, MOST_BYTES);
    }

    /** The write time of an entry, if the log has it. It tells the entry from one of that number in another history. */
    public static List<Long> writeTimeOf(Statements reads, long number) {
        return reads.query(
                "select write_time from change_log where number = ?", row -> row.number("write_time"), number);
    }

    /** The write time of the first entry after both {@code number} and the ledger's record of what is published. */
    public static List<Long> oldestUnpublished(Statements reads, long number) {
        return reads.query(
                "select write_time from change_log where number = 1 + greatest(?, (select published from publication))",
                row -> row.number("write_time"),
                number);
    }

    /** Clears some entries that are published and that no rebuild needs, and returns whether more may be left. */
    public static boolean trim(Database database) {
        return database.clear(
                "change_log",
                "number < least((select published from publication), (select replayed from rebuild))",
                "number");
    }
}
