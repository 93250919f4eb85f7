package dev.roost.kv.reads;

import dev.roost.common.retry.Deadline;
import dev.roost.kv.capacity.Consumed;
import dev.roost.kv.capacity.Units;
import dev.roost.kv.items.Row;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Fills one {@link Page} from rows, of which some may hold no item any more. */
final class Pager {
    // Cassandra pages by rows alone, so the first rows show how many more are worth asking for.
    private static final int FIRST_ROWS = 32;
    private static final int MOST_ROWS = 256;

    private final ItemTable table;
    private final Paging paging;
    private final List<Stored> items = new ArrayList<>();
    private long bytes;
    /** Less than {@link #bytes} where a local index has whole items fetched, each of which is paid for by itself. */
    private long indexBytes;

    private double fetchUnits;

    Pager(ItemTable table, Paging paging) {
        this.table = table;
        this.paging = paging;
    }

    /** {@code source} gives up to so many more rows, and none at the end. {@code load} gives their items. */
    Page fill(IntFunction<List<Row>> source, Function<List<Row>, List<Stored>> load, Deadline deadline) {
        Deadline enough = deadline.attempt();
        long skipped = 0;
        for (List<Row> rows = source.apply(wanted(0)); !rows.isEmpty(); rows = source.apply(wanted(skipped))) {
            List<Stored> loaded = load.apply(rows);
            skipped += rows.size() - loaded.size();
            for (Stored stored : loaded) {
                add(stored);
                if (items.size() == paging.limit() || bytes >= paging.maxBytes()) {
                    return page(lastKey());
                }
            }
            if (enough.hasPassed() && !items.isEmpty()) {
                return page(lastKey());
            }
        }
        return page(null);
    }

    private int wanted(long skipped) {
        long fit = items.isEmpty() ? FIRST_ROWS : 1 + (paging.maxBytes() - bytes) * items.size() / bytes;
        return (int) Math.min(MOST_ROWS, Math.min(fit, (long) paging.limit() - items.size()) + skipped);
    }

    private void add(Stored stored) {
        Index index = paging.index();
        Stored projected = index == null ? stored : stored.with(index.project(stored.item(), table.keys()));
        boolean fetched =
                index != null && index.local() && paging.wholeItems() && index.projection() != Index.Projection.ALL;
        items.add(fetched ? stored : projected);
        bytes += (fetched ? stored : projected).item().size();
        indexBytes += projected.item().size();
        fetchUnits += fetched ? Units.toRead(stored, paging.strong()).table() : 0;
    }

    private Item lastKey() {
        return items.get(items.size() - 1).item().only(table.keyNames(paging.index()));
    }

    private Page page(@Nullable Item last) {
        double units = Units.toRead(indexBytes, paging.strong());
        Index index = paging.index();
        return new Page(
                items,
                last,
                index == null ? new Consumed(units, Map.of()) : new Consumed(fetchUnits, Map.of(index.name(), units)));
    }
}
