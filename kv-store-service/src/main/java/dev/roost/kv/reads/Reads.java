package dev.roost.kv.reads;

import dev.roost.common.retry.Deadline;
import dev.roost.kv.capacity.Access;
import dev.roost.kv.capacity.Capacity;
import dev.roost.kv.capacity.HotKeys;
import dev.roost.kv.capacity.Units;
import dev.roost.kv.indexes.Directory;
import dev.roost.kv.indexes.Entries;
import dev.roost.kv.indexes.Pointer;
import dev.roost.kv.items.Cursor;
import dev.roost.kv.items.Range;
import dev.roost.kv.items.Row;
import dev.roost.kv.items.Rows;
import dev.roost.kv.items.Shelf;
import dev.roost.kv.items.Spot;
import dev.roost.kv.refusals.Refusal;
import dev.roost.kv.states.Address;
import dev.roost.kv.states.ItemState;
import dev.roost.kv.states.States;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.tables.KeySchema;
import dev.roost.kv.values.Bytes;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.KeyCodec;
import dev.roost.kv.values.Stored;
import dev.roost.kv.values.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads of a table and of its indexes. Each may throw {@link Refusal.InvalidKey} or {@link Refusal.Throttled}. */
@Component
public final class Reads {
    private final Rows rows;
    private final States states;
    private final Capacity capacity;
    private final HotKeys hotKeys;

    Reads(Rows rows, States states, Capacity capacity, HotKeys hotKeys) {
        this.rows = rows;
        this.states = states;
        this.capacity = capacity;
        this.hotKeys = hotKeys;
    }

    public Found get(ItemTable table, Item key, boolean strong, Deadline deadline) {
        Address at = Address.of(table, key);
        hotKeys.count(table, at.partitionValue(), Access.READ);
        capacity.admitRead(table, null);
        Stored stored = states.visible(strong ? states.latest(at, deadline) : states.eventual(at, deadline), deadline);
        return new Found(stored, capacity.charge(table, Access.READ, Units.toRead(stored, strong)));
    }

    /** Throws {@link Refusal.InvalidStart}. */
    public Page query(
            ItemTable table,
            Value.Scalar partition,
            SortRange range,
            boolean descending,
            Paging paging,
            Deadline deadline) {
        Index index = paging.index();
        KeySchema keys = index == null ? table.keys() : index.keys();
        keys.check(keys.partition(), partition, index == null ? null : index.name());
        Bytes key = KeyCodec.encode(partition);
        Shelf shelf = index == null ? Address.shelf(table, key) : Entries.shelf(index, key);
        Range left = range.encoded();
        if (paging.after() != null) {
            Spot start = spotOf(table, index, paging.after()).orElseThrow(Refusal.InvalidStart::new);
            if (!start.shelf().equals(shelf) || !left.contains(start.sort())) {
                throw new Refusal.InvalidStart();
            }
            left = left.after(start.sort(), descending);
        }
        if (index == null || index.local()) {
            hotKeys.count(table, partition, Access.READ);
        }
        Cursor cursor = rows.cursor(shelf, left, descending);
        return page(
                table,
                paging,
                count -> cursor.next(count, deadline),
                found -> load(table, index, shelf, found, deadline),
                deadline);
    }

    private List<Stored> load(ItemTable table, @Nullable Index index, Shelf shelf, List<Row> found, Deadline deadline) {
        if (index != null && index.local()) {
            return follow(
                    table,
                    found,
                    (row, item) -> spotOf(table, index, item).equals(Optional.of(shelf.at(row.sort()))),
                    deadline);
        }
        return found.stream()
                .flatMap(row -> Stream.ofNullable(
                        index == null
                                ? states.visible(ItemState.decode(row.value()), deadline)
                                : states.unexpired(row.value().decode(Stored.class))))
                .toList();
    }

    /** One of {@code segments} disjoint parts, counted from 0. Throws {@link Refusal.InvalidStart}. */
    public Page scan(ItemTable table, int segment, int segments, Paging paging, Deadline deadline) {
        Index index = paging.index();
        Range left = Directory.segment(segment, segments);
        if (paging.after() != null) {
            Bytes start = Directory.sortOf(Address.of(table, paging.after()));
            if (!left.contains(start)) {
                throw new Refusal.InvalidStart();
            }
            left = left.after(start, false);
        }
        Directory directory = new Directory(rows, index == null ? table.id() : index.id(), left);
        return page(
                table,
                paging,
                count -> directory.next(count, deadline),
                found -> follow(
                        table,
                        found,
                        (row, item) -> index == null || index.keys().fits(item),
                        deadline),
                deadline);
    }

    private Page page(
            ItemTable table,
            Paging paging,
            IntFunction<List<Row>> source,
            Function<List<Row>, List<Stored>> load,
            Deadline deadline) {
        capacity.admitRead(table, paging.index());
        Page page = new Pager(table, paging).fill(source, load, deadline);
        capacity.charge(table, Access.READ, page.consumed());
        return page;
    }

    /** The items that the pointers in the rows lead to, where they still belong to those rows. */
    private List<Stored> follow(
            ItemTable table, List<Row> pointers, BiPredicate<Row, Item> belongs, Deadline deadline) {
        List<Spot> spots =
                pointers.stream().map(row -> Pointer.follow(table, row)).toList();
        Map<Spot, Bytes> values = rows.getAll(spots, deadline);
        List<Stored> items = new ArrayList<>();
        for (int i = 0; i < spots.size(); i++) {
            Stored stored = states.visible(ItemState.decode(values.get(spots.get(i))), deadline);
            if (stored != null && belongs.test(pointers.get(i), stored.item())) {
                items.add(stored);
            }
        }
        return items;
    }

    /** The row that a query finds an item by; empty if it is not in the index. */
    private static Optional<Spot> spotOf(ItemTable table, @Nullable Index index, Item item) {
        Address at = Address.of(table, item);
        if (index == null) {
            return Optional.of(at.spot());
        }
        return index.keys().fits(item) ? Optional.of(Entries.spot(index, at, item)) : Optional.empty();
    }
}
