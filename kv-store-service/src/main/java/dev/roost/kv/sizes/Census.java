package dev.roost.kv.sizes;

import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Loop;
import dev.roost.kv.indexes.Directory;
import dev.roost.kv.indexes.Pointer;
import dev.roost.kv.items.Row;
import dev.roost.kv.items.Rows;
import dev.roost.kv.items.Spot;
import dev.roost.kv.items.Store;
import dev.roost.kv.states.ItemState;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.tables.ItemTables;
import dev.roost.kv.values.Bytes;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.Stored;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Counts each table every six hours, so that writes need keep no totals. A count's place and its sums are one row, so
 * any instance can go on with it, and two that race count no item twice.
 *
 * <pre>
 * key    the table's id, 'z'
 * value  its {@link Tally}
 * </pre>
 */
@Component
public final class Census extends Loop {
    private static final Duration EVERY = Duration.ofHours(6);
    /** The pause between rounds over the catalog, and how long a count is left to the instance that last worked on it. */
    private static final Duration ROUND = Duration.ofMinutes(10);

    private static final Duration STEP = Duration.ofSeconds(10);
    private static final int ITEMS_AT_ONCE = 32;

    private final ItemTables tables;
    private final Rows rows;
    private final Clock clock;
    private final UUID self = UUID.randomUUID();

    /** The last table that this round is done with. */
    private String passed = "";

    /** {@code steps} is the row's write time, so the furthest wins. Sizes are by the id of the table or the index. */
    private record Tally(
            long steps,
            Instant at,
            Map<UUID, Size> sizes,
            @Nullable Count running) {}

    private record Count(UUID by, Bytes from, Map<UUID, Size> sums) {}

    Census(ItemTables tables, Rows rows, Clock clock) {
        super(ROUND);
        this.tables = tables;
        this.rows = rows;
        this.clock = clock;
    }

    /** As last counted, by the id of the table or the index. What has not been counted yet is missing. */
    public Map<UUID, Size> sizes(ItemTable table, Deadline deadline) {
        return tally(table, deadline).sizes();
    }

    @Override
    protected boolean step() {
        Deadline deadline = Deadline.after(STEP);
        List<ItemTable> next = rows.isConnected() ? tables.list(passed, 1, deadline) : List.of();
        if (next.isEmpty()) {
            passed = "";
            return false;
        }
        // Passed first, so that a table that cannot be read holds up no other.
        String before = passed;
        passed = next.get(0).name();
        if (advance(next.get(0), clock.instant(), deadline)) {
            passed = before;
        }
        return true;
    }

    /** Counts some more of the table, if that is due at {@code now}. Returns whether to go on. */
    public boolean advance(ItemTable table, Instant now, Deadline deadline) {
        Tally tally = tally(table, deadline);
        Count count = tally.running();
        Duration wait = count == null ? EVERY : ROUND;
        if ((count == null || !count.by().equals(self))
                && now.isBefore(tally.at().plus(wait))) {
            return false;
        }
        count = count == null ? start(table) : count;
        List<Row> pointers = Directory.from(count.from(), rows, table).next(ITEMS_AT_ONCE, deadline);
        Tally next = pointers.isEmpty()
                ? new Tally(tally.steps() + 1, now, count.sums(), null)
                : new Tally(tally.steps() + 1, now, tally.sizes(), adding(count, table, pointers, deadline));
        rows.write(List.of(spot(table).put(Bytes.encode(next), next.steps())), deadline);
        return !pointers.isEmpty();
    }

    /** An index that is added later has no sum, and waits for the next count. */
    private Count start(ItemTable table) {
        Map<UUID, Size> sums = new HashMap<>(Map.of(table.id(), Size.EMPTY));
        table.definition().indexIds().forEach(id -> sums.put(id, Size.EMPTY));
        return new Count(self, Bytes.ofLongs(0), sums);
    }

    private Count adding(Count count, ItemTable table, List<Row> pointers, Deadline deadline) {
        Map<UUID, Size> sums = new HashMap<>(count.sums());
        List<Spot> spots =
                pointers.stream().map(row -> Pointer.follow(table, row)).toList();
        for (Bytes state : rows.getAll(spots, deadline).values()) {
            Item item = Stored.itemOf(ItemState.decode(state).stored());
            if (item != null) {
                sums.computeIfPresent(table.id(), (id, sum) -> sum.plus(item));
                for (Index index : table.definition().indexes()) {
                    if (index.keys().fits(item)) {
                        sums.computeIfPresent(index.id(), (id, sum) -> sum.plus(index.project(item, table.keys())));
                    }
                }
            }
        }
        return new Count(self, pointers.get(pointers.size() - 1).sort().append(0), sums);
    }

    private Tally tally(ItemTable table, Deadline deadline) {
        Bytes row = rows.get(spot(table), deadline);
        return row == null ? new Tally(0, table.createdAt(), Map.of(), null) : row.decode(Tally.class);
    }

    private static Spot spot(ItemTable table) {
        return Store.PLAIN.shelf(table.id(), 'z', Bytes.EMPTY).only();
    }
}
