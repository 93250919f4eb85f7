package dev.roost.kv.items;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.common.kv.Kv;
import dev.roost.kv.tables.Table;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest {
    private static final Table TABLE = new Table(
            Table.Scope.INTERNAL,
            "t",
            new UUID(1, 2),
            Table.WriteMode.LAST_WRITER_WINS,
            Table.Storage.DURABLE,
            ByteBuffer.allocate(0));

    @Test
    void aBatchHoldsThePartitionsOfOneReplicaSet() {
        List<Change> changes =
                IntStream.range(0, 90).mapToObj(key -> change(key, 2)).toList();
        Function<ByteBuffer, Integer> replicas = key -> key.get(key.limit() - 1) % 3;

        List<Batch> batches = Batch.pack(changes, replicas, 40 << 10);

        assertThat(batches)
                .hasSize(9)
                .allSatisfy(batch -> assertThat(batch.changes().stream()
                                .map(change -> replicas.apply(change.partition().storedKey()))
                                .distinct())
                        .hasSize(1));
        assertThat(batches).flatMap(Batch::changes).containsExactlyInAnyOrderElementsOf(changes);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "4, 1", "5, 2", "64, 8", "225, 15"})
    void manyPartitionsAreSpreadOverBatchesThatCanShareASync(int partitions, int expected) {
        List<Change> changes =
                IntStream.range(0, partitions).mapToObj(key -> change(key, 1)).toList();

        assertThat(Batch.pack(changes, key -> 0, 40 << 10)).hasSize(expected);
    }

    @Test
    void aLargePartitionGetsLargeBatchesOfItsOwn() {
        Change large = change(1, 10_000);

        List<Batch> batches = Batch.pack(List.of(large), key -> 0, 1 << 10);

        assertThat(batches).hasSize(2);
        assertThat(batches).flatMap(Batch::changes).flatMap(Change::rows).isEqualTo(large.rows());
    }

    private static Change change(int key, int rows) {
        return new Change(
                Partition.of(TABLE, new byte[] {(byte) key}),
                Stream.generate(() -> new Kv.Row(new byte[1], new byte[1], 1, 0))
                        .limit(rows)
                        .toList());
    }
}
