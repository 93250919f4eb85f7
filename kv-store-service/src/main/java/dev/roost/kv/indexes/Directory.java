package dev.roost.kv.indexes;

import dev.roost.common.retry.Deadline;
import dev.roost.kv.items.Range;
import dev.roost.kv.items.Row;
import dev.roost.kv.items.Rows;
import dev.roost.kv.items.Shelf;
import dev.roost.kv.items.Spot;
import dev.roost.kv.items.Store;
import dev.roost.kv.states.Address;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.values.Bytes;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;

/**
 * Lists the items of a table, or of an index, for scans. All tables share one Cassandra table, so a walk over its tokens
 * would cost as much as all of them together.
 *
 * <pre>
 * key    the id of the table or index, 'd', the top 6 bits of the hash
 * sort   the hash of the item's partition key, then its whole key
 * value  a {@link Pointer}
 * </pre>
 */
public final class Directory {
    private static final int HASH_BITS = 32;
    private static final int PART_SHIFT = HASH_BITS - 6;
    private static final int PARTS_AT_ONCE = 16;

    private final Rows rows;
    private final UUID owner;
    private Range left;
    /** Whether the last part that was read had more than was asked for, so that reading ahead would be wasted. */
    private boolean dense;

    /** A walk over {@code range} of the directory of {@code owner}. */
    public Directory(Rows rows, UUID owner, Range range) {
        this.rows = rows;
        this.owner = owner;
        left = range;
    }

    /** A walk over the rest of a table's own directory. */
    public static Directory from(Bytes start, Rows rows, ItemTable table) {
        return new Directory(rows, table.id(), segment(0, 1).atLeast(start));
    }

    public static Bytes sortOf(Address item) {
        return Bytes.ofLongs(item.hash()).concat(item.joined());
    }

    public static Range segment(int segment, int segments) {
        return new Range(
                Bytes.ofLongs(((long) segment << HASH_BITS) / segments),
                Bytes.ofLongs(((segment + 1L) << HASH_BITS) / segments));
    }

    public static Spot spot(UUID owner, Address item) {
        Bytes sort = sortOf(item);
        return shelf(owner, partOf(sort)).at(sort);
    }

    private static long partOf(Bytes sort) {
        return sort.buffer().getLong() >>> PART_SHIFT;
    }

    private static Shelf shelf(UUID owner, long part) {
        return Store.PLAIN.shelf(owner, 'd', Bytes.ofLongs(part));
    }

    /** Up to {@code count} more rows; none at the end. */
    public List<Row> next(int count, Deadline deadline) {
        List<Row> found = List.of();
        while (found.isEmpty() && !left.isEmpty()) {
            long first = partOf(left.from());
            long last = Math.min(first + (dense ? 0 : PARTS_AT_ONCE - 1), partOf(left.to()));
            List<Shelf> shelves = LongStream.rangeClosed(first, last)
                    .mapToObj(part -> shelf(owner, part))
                    .toList();
            List<List<Row>> parts = rows.read(shelves, left, false, count, deadline);
            dense = parts.get(0).size() == count;
            found = parts.stream().flatMap(List::stream).limit(count).toList();
            left = found.size() == count
                    ? left.after(found.get(count - 1).sort(), false)
                    : left.atLeast(Bytes.ofLongs((last + 1) << PART_SHIFT));
        }
        return found;
    }
}
