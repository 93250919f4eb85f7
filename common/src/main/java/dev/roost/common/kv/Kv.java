package dev.roost.common.kv;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The internal calls of the KV store, as Smile over HTTP. Every one of them is safe to repeat. */
public final class Kv {
    /** GET lists {@link TableNames}. With {@code /name}, PUT takes a {@link TableSpec} and DELETE drops the table. */
    public static final String TABLES = "/internal/kv/tables";

    /** POST a {@link BulkWrite}. It is not atomic; a 204 says that every row is durable on a quorum. */
    public static final String WRITE = "/internal/kv/write";

    /** POST a {@link BulkQuery} for a {@link BulkResult}, read from a quorum. */
    public static final String QUERY = "/internal/kv/query";

    /** The code of the 404 for a table that is not in the catalog. */
    public static final String TABLE_NOT_FOUND = "table_not_found";

    public static final int MAX_BODY_BYTES = 16 << 20;
    public static final int MAX_VALUE_BYTES = 400 << 10;
    public static final int MAX_QUERIES = 1_000;
    public static final int MAX_QUERY_LIMIT = 20_000;

    private Kv() {}

    /** A {@code last_writer_wins} table. All rows of an expiring one have a time to live. */
    public record TableSpec(boolean expiring) {}

    public record TableNames(List<String> names) {}

    public record Partition(String table, String key) {}

    /** A put, or with no value a delete. The highest write time, in microseconds, wins. A time to live of 0 is none. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Row(byte[] sort, byte @Nullable [] value, long writeTime, int ttlSeconds) {}

    public record Write(Partition partition, List<Row> rows) {}

    /** {@code then} is written only once all of {@code writes} are durable. */
    public record BulkWrite(List<Write> writes, @Nullable List<Write> then) {
        public BulkWrite(List<Write> writes) {
            this(writes, null);
        }
    }

    /** The first {@code limit} rows of a partition whose sort keys, as unsigned bytes, lie in {@code [from, to]}. */
    public record Query(
            Partition partition, byte @Nullable [] from, byte @Nullable [] to, boolean descending, int limit) {}

    public record BulkQuery(List<Query> queries) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Item(byte[] sort, byte[] value) {}

    /** A list for each query, in order. A list is shorter than its limit only when its range holds no more. */
    public record BulkResult(List<List<Item>> results) {}
}
