package dev.roost.kv.items;

import dev.roost.common.retry.Deadline;
import dev.roost.kv.cassandra.CassandraSettings;
import dev.roost.kv.cassandra.Cluster;
import dev.roost.kv.cassandra.Pipeline;
import dev.roost.kv.tables.Catalog;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.stereotype.Component;

/** Writes to many partitions at once. It is not atomic, and is safe to repeat, as each row has its own write time. */
@Component
public final class BulkWriter {
    private static final int IN_FLIGHT_PER_REQUEST = 32;
    private static final int IN_FLIGHT = 64;

    private final Cluster cluster;
    private final Catalog catalog;
    private final Pipeline pipeline;
    private final long batchBytes;
    private final Counter rowsWritten;

    BulkWriter(Cluster cluster, Catalog catalog, CassandraSettings settings, MeterRegistry meters) {
        this.cluster = cluster;
        this.catalog = catalog;
        pipeline = new Pipeline(cluster, IN_FLIGHT_PER_REQUEST, IN_FLIGHT);
        batchBytes = settings.batchSize().toBytes();
        rowsWritten = meters.counter("roost.kv.rows", "operation", "write");
    }

    /** Returns when a quorum has every row. */
    public void write(List<Change> changes, Deadline deadline) {
        pipeline.run(Batch.pack(changes, cluster::replicasOf, batchBytes), deadline);
        rowsWritten.increment(
                changes.stream().mapToInt(change -> change.rows().size()).sum());
        catalog.confirm(changes.stream().map(change -> change.partition().table()), deadline);
    }
}
