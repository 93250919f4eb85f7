package dev.roost.kv.items;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import dev.roost.common.kv.Kv;
import dev.roost.kv.cassandra.Connection;
import dev.roost.kv.cassandra.Pipeline;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Changes that go to Cassandra as one unlogged batch. */
final class Batch implements Pipeline.Task {
    /** Cassandra limits only batches over several partitions. This keeps the others far below its largest mutation. */
    private static final int ONE_PARTITION_BYTES = 256 << 10;

    /** Too few to be worth a second batch. */
    private static final int FEW_PARTITIONS = 4;

    // A little over what Cassandra counts towards its limit, beside keys and values.
    private static final int ROW_OVERHEAD = 48;
    private static final int PARTITION_OVERHEAD = 40;

    private final List<Change> changes = new ArrayList<>();
    private long bytes;

    private Batch() {}

    /**
     * Partitions with the same replicas share batches of up to {@code sharedBytes}. A larger one has its own.
     *
     * <p>A coordinator writes its own partitions of a batch about two at a time, and waits for a sync after each pair.
     * Batches that run side by side share those syncs. The square root weighs the cost of batches against that of syncs.
     */
    static List<Batch> pack(List<Change> changes, Function<ByteBuffer, ?> replicasOf, long sharedBytes) {
        List<Batch> batches = new ArrayList<>();
        Map<Object, Batch> open = new HashMap<>();
        double partitions = Math.max(FEW_PARTITIONS, Math.sqrt(changes.size()));
        for (Change change : changes) {
            ByteBuffer key = change.partition().storedKey();
            long size = PARTITION_OVERHEAD
                    + key.remaining()
                    + change.rows().stream().mapToLong(Batch::size).sum();
            if (size > sharedBytes) {
                packAlone(change, batches);
            } else if (!change.rows().isEmpty()) {
                Object replicas = replicasOf.apply(key);
                Batch batch = open.get(replicas);
                if (batch == null || batch.changes.size() >= partitions || batch.bytes + size > sharedBytes) {
                    batch = new Batch();
                    batches.add(batch);
                    open.put(replicas, batch);
                }
                batch.changes.add(change);
                batch.bytes += size;
            }
        }
        return batches;
    }

    private static void packAlone(Change change, List<Batch> batches) {
        List<Kv.Row> rows = change.rows();
        int end = 0;
        while (end < rows.size()) {
            Batch batch = new Batch();
            int start = end;
            while (end < rows.size() && batch.bytes < ONE_PARTITION_BYTES) {
                batch.bytes += size(rows.get(end++));
            }
            batch.changes.add(new Change(change.partition(), rows.subList(start, end)));
            batches.add(batch);
        }
    }

    private static long size(Kv.Row row) {
        byte[] value = row.value();
        return (long) ROW_OVERHEAD + row.sort().length + (value == null ? 0 : value.length);
    }

    List<Change> changes() {
        return changes;
    }

    @Override
    public Statement<?> next(Connection connection) {
        List<BatchableStatement<?>> statements = new ArrayList<>();
        for (Change change : changes) {
            Items items = Items.of(change.partition().table());
            for (Kv.Row row : change.rows()) {
                statements.add(items.write(connection, change.partition().storedKey(), row));
            }
        }
        return unlogged(statements);
    }

    static Statement<?> unlogged(List<BatchableStatement<?>> statements) {
        Statement<?> all =
                statements.size() == 1 ? statements.get(0) : BatchStatement.newInstance(BatchType.UNLOGGED, statements);
        return all.setExecutionProfileName("writes");
    }
}
