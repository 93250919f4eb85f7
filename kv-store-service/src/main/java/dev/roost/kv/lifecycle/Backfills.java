package dev.roost.kv.lifecycle;

import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Loop;
import dev.roost.kv.agenda.Agenda;
import dev.roost.kv.agenda.Chore;
import dev.roost.kv.cassandra.Parallel;
import dev.roost.kv.indexes.Directory;
import dev.roost.kv.indexes.Pointer;
import dev.roost.kv.items.Row;
import dev.roost.kv.items.Rows;
import dev.roost.kv.items.Spot;
import dev.roost.kv.items.Store;
import dev.roost.kv.states.Address;
import dev.roost.kv.states.ItemState;
import dev.roost.kv.states.States;
import dev.roost.kv.tables.Catalog;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.tables.ItemTables;
import dev.roost.kv.values.Bytes;
import dev.roost.kv.values.Micros;
import dev.roost.kv.writes.Changes;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/**
 * Walks a table that has a new index or time to live, and writes what its items now call for. Writers keep up whatever
 * they change meanwhile. Instances that walk at once share a checkpoint, and only repeat each other's writes.
 *
 * <pre>
 * key    the table's id, 'b', the backfill
 * value  the sort key in the table's directory to go on from
 * </pre>
 */
@Component
public final class Backfills extends Loop {
    private static final int ITEMS_AT_ONCE = 100;
    private static final Duration STEP = Duration.ofSeconds(10);

    private final ItemTables tables;
    private final Rows rows;
    private final States states;
    private final Changes changes;
    private final Agenda agenda;
    private final Parallel parallel;
    private final Clock clock;
    /** The tables that this instance works on. */
    private final Set<String> taken = ConcurrentHashMap.newKeySet();
    /** For each of them: its backfill, and when every instance will have heard of it. */
    private final Map<String, Start> starts = new HashMap<>();

    private record Start(UUID backfill, Deadline known) {}

    Backfills(
            ItemTables tables,
            Rows rows,
            States states,
            Changes changes,
            Agenda agenda,
            Parallel parallel,
            Clock clock) {
        super(Duration.ofMillis(250));
        this.tables = tables;
        this.rows = rows;
        this.states = states;
        this.changes = changes;
        this.agenda = agenda;
        this.parallel = parallel;
        this.clock = clock;
    }

    /** To be called before the catalog asks for a backfill, so that it is done even if this instance dies. */
    void foresee(String table, Deadline deadline) {
        rows.write(List.of(agenda.after(deadline, new Chore.Backfill(table)).put()), deadline);
    }

    void takeUp(String table) {
        taken.add(table);
    }

    /** Takes up the table's backfill, and returns false, if it has one. */
    public boolean isFinished(String table, Deadline deadline) {
        boolean finished = tables.read(table, deadline).map(ItemTable::backfill).isEmpty();
        if (!finished) {
            takeUp(table);
        }
        return finished;
    }

    @Override
    protected boolean step() {
        boolean more = false;
        for (String name : List.copyOf(taken)) {
            // Removed before the catalog is read, so that no call of takeUp is lost. After a failure the agenda calls
            // it.
            taken.remove(name);
            Deadline deadline = Deadline.after(STEP);
            Start start = starts.remove(name);
            ItemTable table = tables.get(name, deadline).orElse(null);
            UUID backfill = table == null ? null : table.backfill();
            if (table != null && backfill != null) {
                start = start != null && start.backfill().equals(backfill)
                        ? start
                        : new Start(backfill, Deadline.after(Catalog.FRESH));
                if (start.known().hasPassed()) {
                    walk(table, backfill, deadline);
                    more = true;
                }
                starts.put(name, start);
                taken.add(name);
            }
        }
        return more;
    }

    private void walk(ItemTable table, UUID backfill, Deadline deadline) {
        Spot checkpoint = Store.PLAIN.shelf(table.id(), 'b', Bytes.of(backfill)).only();
        Bytes start = Objects.requireNonNullElse(rows.get(checkpoint, deadline), Bytes.EMPTY);
        List<Row> pointers = Directory.from(start, rows, table).next(ITEMS_AT_ONCE, deadline);
        if (pointers.isEmpty()) {
            tables.change(
                    table.name(),
                    now -> backfill.equals(now.backfill()) ? finished(now) : now,
                    UUID.randomUUID(),
                    deadline);
            return;
        }
        parallel.forEach(pointers, row -> {
            ItemState state = states.latest(Pointer.follow(table, row), deadline);
            if (state.stored() != null) {
                changes.catchUp(Address.of(table, state.stored().item()), state, List.of(), deadline);
            }
        });
        rows.write(
                List.of(checkpoint.put(pointers.get(pointers.size() - 1).sort().append(0), Micros.now(clock))),
                deadline);
    }

    private static ItemTable finished(ItemTable table) {
        List<Index> indexes = table.definition().indexes().stream()
                .map(index -> index.withBackfilling(false))
                .toList();
        return table.with(table.definition().withIndexes(indexes), null);
    }
}
