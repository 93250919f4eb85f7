package dev.roost.kv;

import static dev.roost.kv.RunningStore.PATIENCE;
import static dev.roost.kv.RunningStore.all;
import static dev.roost.kv.RunningStore.assertRefused;
import static dev.roost.kv.RunningStore.partitions;
import static dev.roost.kv.RunningStore.put;
import static dev.roost.kv.RunningStore.soon;
import static dev.roost.kv.RunningStore.sort;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.roost.common.http.Codecs;
import dev.roost.common.http.Headers;
import dev.roost.common.http.Problem;
import dev.roost.common.kv.Kv;
import dev.roost.common.kv.KvClient;
import dev.roost.common.kv.Writes;
import dev.roost.common.retry.Deadline;
import dev.roost.common.retry.RetryPolicy;
import dev.roost.embedded.fixture.TestDatabase;
import dev.roost.kv.tables.Catalog;
import dev.roost.kv.tables.Table;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class KvStoreTest {
    private static TestDatabase cassandra;
    private static RunningStore store;
    private static CqlSession cql;

    @BeforeAll
    static void start() {
        cassandra = TestDatabase.cassandra();
        store = new RunningStore(cassandra.settings(), "ROOST_CASSANDRA_SWEEP_DELAY", "2s").awaitCassandra();
        cql = store.openSession();
    }

    @AfterAll
    static void stop() {
        cql.close();
        store.close();
        cassandra.close();
    }

    @Test
    void everySliceEqualsThatOfASortedMap() {
        Kv.Partition partition = store.newTable();
        Random random = new Random(7);
        NavigableMap<byte[], String> model = new TreeMap<>(Arrays::compareUnsigned);
        for (int i = 0; i < 1500; i++) {
            model.put(randomSort(random), i % 10 == 0 ? "" : "v" + i);
        }
        store.write(
                partition,
                model.entrySet().stream()
                        .map(e -> new Kv.Row(e.getKey(), e.getValue().getBytes(UTF_8), 1, 0))
                        .toArray(Kv.Row[]::new));

        List<Kv.Query> queries = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            byte[] from = random.nextInt(3) == 0 ? null : randomSort(random);
            byte[] to = random.nextInt(3) == 0 ? null : random.nextInt(4) == 0 ? from : randomSort(random);
            int limit = new int[] {1, 20, 256, 257, 5000}[random.nextInt(5)];
            queries.add(new Kv.Query(partition, from, to, random.nextBoolean(), limit));
        }
        List<List<Kv.Item>> results = store.client().query(queries, soon());

        for (int i = 0; i < queries.size(); i++) {
            Kv.Query query = queries.get(i);
            List<byte[]> expected = (query.descending() ? model.descendingMap() : model)
                    .keySet().stream()
                            .filter(sort -> query.from() == null || Arrays.compareUnsigned(sort, query.from()) >= 0)
                            .filter(sort -> query.to() == null || Arrays.compareUnsigned(sort, query.to()) <= 0)
                            .limit(query.limit())
                            .toList();
            assertThat(results.get(i).stream().map(Kv.Item::sort).toArray()).isEqualTo(expected.toArray());
            assertThat(RunningStore.values(results.get(i)))
                    .isEqualTo(expected.stream().map(model::get).toList());
        }
    }

    private static byte[] randomSort(Random random) {
        byte[] sort = new byte[1 + random.nextInt(2)];
        random.nextBytes(sort);
        return sort;
    }

    @Test
    void rowsThatAreToComeAfterOthersAreWrittenOnlyIfThoseWere() {
        Kv.Partition partition = store.newTable();
        Kv.Query all = new Kv.Query(partition, null, null, false, 10);
        Writes then = new Writes();
        then.add(partition, at(2, "then", 1));
        Writes first = new Writes();
        first.add(partition, at(1, "x".repeat(Kv.MAX_VALUE_BYTES + 1), 1));

        assertThatThrownBy(() -> store.client().write(first, then, RunningStore.PATIENCE))
                .isInstanceOf(Problem.class);
        assertThat(store.client().query(List.of(all), soon()).get(0)).isEmpty();

        first.add(partition, at(1, "first", 1));
        store.client().write(first, then, RunningStore.PATIENCE);
        assertThat(RunningStore.values(
                        store.client().query(List.of(all), soon()).get(0)))
                .containsExactly("first", "then");
    }

    @Test
    void theHighestWriteTimeWinsInAnyOrderOfArrival() {
        Kv.Partition partition = store.newTable();
        store.write(partition, at(1, "new", 20), at(2, null, 20), at(3, "old", 10), at(4, null, 10));
        store.write(partition, at(1, "old", 10), at(2, "old", 10), at(3, null, 20), at(4, "back", 20));

        assertThat(store.read(all(partition))).containsExactly("new", "back");
    }

    private static Kv.Row at(int sort, String value, long time) {
        return new Kv.Row(sort(sort), value == null ? null : value.getBytes(UTF_8), time, 0);
    }

    @Test
    void eachRowExpiresAtItsOwnTime() {
        Kv.Partition partition = store.newTable(true);
        store.write(
                partition, new Kv.Row(sort(1), new byte[] {'a'}, 1, 1), new Kv.Row(sort(2), new byte[] {'b'}, 1, 600));

        await().atMost(PATIENCE).until(() -> store.read(all(partition)).equals(List.of("b")));
    }

    @Test
    void manySmallPartitionsStayUnderCassandrasBatchLimit() {
        List<Kv.Partition> partitions = partitions(store.newTable(true).table(), 1500);
        store.write(partitions, new Kv.Row(new byte[1], new byte[0], 1, 600), new Kv.Row(new byte[2], null, 1, 0));
        store.write(
                partitions.subList(0, 10),
                IntStream.range(1, 300)
                        .mapToObj(n -> new Kv.Row(sort(n), new byte[0], 1, 600))
                        .toArray(Kv.Row[]::new));

        List<List<Kv.Item>> results =
                store.client().query(partitions.stream().map(RunningStore::all).toList(), soon());
        assertThat(results.subList(0, 10)).allMatch(items -> items.size() == 300);
        assertThat(results.subList(10, 1500)).allMatch(items -> items.size() == 1);
    }

    @Test
    void aLargePartitionIsReadUpToTheLimit() {
        Kv.Partition partition = store.newTable();
        store.write(
                partition,
                IntStream.rangeClosed(0, Kv.MAX_QUERY_LIMIT)
                        .mapToObj(n -> put(n, "v" + n))
                        .toArray(Kv.Row[]::new));

        assertThat(store.read(all(partition)))
                .isEqualTo(IntStream.range(0, Kv.MAX_QUERY_LIMIT)
                        .mapToObj(n -> "v" + n)
                        .toList());
    }

    @Test
    void aReplyThatIsTooLargeIsRefusedAndNotCut() {
        Kv.Partition partition = store.newTable();
        String largest = "x".repeat(Kv.MAX_VALUE_BYTES);
        store.write(partition, put(1, largest), put(2, largest));

        assertThat(store.read(all(partition))).containsExactly(largest, largest);
        assertRefused(
                () -> store.client().query(Collections.nCopies(21, all(partition)), soon()),
                422,
                "reply_too_large",
                "16777216 bytes");
    }

    @Test
    void aBrokenLimitIsNamedAndNothingIsWritten() {
        Kv.Partition partition = store.newTable();
        Kv.Partition expiring = store.newTable(true);
        Map<String, Runnable> calls = Map.of(
                "a value must be from 0 to 409600",
                        () -> store.write(partition, put(1, "fine"), put(2, "x".repeat(Kv.MAX_VALUE_BYTES + 1))),
                "a sort key must be from 1 to 1024, not 0",
                        () -> store.write(partition, new Kv.Row(new byte[0], null, 1, 0)),
                "a sort key must be from 1 to 1024, not 1025",
                        () -> store.read(new Kv.Query(partition, null, new byte[1025], true, 1)),
                "a partition key must be from 0 to 2048",
                        () -> store.write(new Kv.Partition(partition.table(), "k".repeat(2049)), put(1, "")),
                "a write time must be from 0", () -> store.write(partition, at(1, "", -1)),
                "seconds to live in this table must be from 1", () -> store.write(expiring, put(1, "")),
                "limit must be from 1 to 20000", () -> store.read(new Kv.Query(partition, null, null, true, 0)));

        calls.forEach((detail, call) -> assertRefused(call, 422, "limit_exceeded", detail));
        assertThat(store.read(all(partition))).isEmpty();
    }

    @Test
    void badRequestsAreRefusedWithTheirCause() throws Exception {
        Kv.Partition partition = store.newTable();
        Kv.BulkQuery tooMany = new Kv.BulkQuery(Collections.nCopies(Kv.MAX_QUERIES + 1, all(partition)));

        assertThat(post(Kv.QUERY, Codecs.BINARY.writeValueAsBytes(tooMany))).contains("422", "from 0 to 1000");
        assertThat(post(Kv.WRITE, "{}".getBytes(UTF_8))).contains("400", "must be a BulkWrite");
        assertThat(post(Kv.WRITE, new byte[0])).contains("400", "must be a BulkWrite");
        assertThat(post(Kv.WRITE, Codecs.BINARY.writeValueAsBytes(Map.of()))).contains("400", "writes must not");
        assertRefused(() -> store.read(all(null)), 400, "invalid_body", "partition must not");
        assertRefused(() -> store.read(all(new Kv.Partition("a'b", ""))), 400, "invalid_table_name", "1 to 255");
        try (KvClient stranger = new KvClient(List.of(store.url()), "wrong", RetryPolicy.standard())) {
            assertRefused(() -> stranger.tables(soon()), 401, "unauthorized", "token");
        }
    }

    private static String post(String path, byte[] body) throws Exception {
        return send(HttpRequest.newBuilder(URI.create(store.url() + path))
                .header(Headers.TOKEN, RunningStore.TOKEN)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
    }

    private static String send(HttpRequest.Builder request) throws Exception {
        return HttpClient.newHttpClient()
                .send(request.version(HttpClient.Version.HTTP_1_1).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    @Test
    void theManagementPortServesProbesAndMetrics() throws Exception {
        store.tables();
        for (String probe : List.of("/livez", "/readyz")) {
            assertThat(send(HttpRequest.newBuilder(URI.create(store.managementUrl() + probe))))
                    .contains("UP");
        }
        assertThat(send(HttpRequest.newBuilder(URI.create(store.managementUrl() + "/metrics"))))
                .contains("roost_requests_total{", "roost_retries_total{hop=\"cassandra\"}");
    }

    @Test
    void creatingAgainKeepsTheItemsAndAnotherSpecConflicts() {
        Kv.Partition partition = store.newTable();
        store.write(partition, put(1, "kept"));
        store.client().createTable(partition.table(), new Kv.TableSpec(false), soon());

        assertRefused(
                () -> store.client().createTable(partition.table(), new Kv.TableSpec(true), soon()),
                409,
                "table_exists",
                "durable");
        assertThat(store.read(all(partition))).containsExactly("kept");
        assertThat(store.tables()).contains(partition.table());
    }

    @Test
    void aDroppedTableIsGoneAndItsNameStartsEmpty() {
        Kv.Partition partition = store.newTable();
        store.write(partition, put(1, "old"));
        store.client().dropTable(partition.table(), soon());
        store.client().dropTable(partition.table(), soon());

        assertThat(store.tables()).doesNotContain(partition.table());
        assertRefused(() -> store.read(all(partition)), 404, Kv.TABLE_NOT_FOUND, partition.table());
        assertRefused(() -> store.write(partition, put(1, "late")), 404, Kv.TABLE_NOT_FOUND, partition.table());
        store.client().createTable(partition.table(), new Kv.TableSpec(false), soon());
        assertThat(store.read(all(partition))).isEmpty();
    }

    @Test
    void theSweepRemovesDroppedTablesAndSparesOneWhoseDropFailedHalfway() {
        Kv.Partition dead = store.newTable();
        Kv.Partition alive = store.newTable();
        store.write(partitions(dead.table(), 1200), at(1, "dead", Long.MAX_VALUE - 1));
        store.write(partitions(alive.table(), 50), put(1, "alive"));
        UUID deadId = idOf(dead);
        UUID aliveId = idOf(alive);
        cql.execute(
                "INSERT INTO roost.dropped (shard, id, scope, name, checkpoint) VALUES (0, ?, 'INTERNAL', ?, 0x)",
                aliveId,
                alive.table());
        assertThat(storedPartitions(deadId)).isEqualTo(1200);

        store.client().dropTable(dead.table(), soon());

        await().atMost(PATIENCE)
                .until(() -> cql.execute("SELECT id FROM roost.dropped WHERE shard = 0 AND id = ?", deadId)
                                .one()
                        == null);
        assertThat(storedPartitions(deadId)).isZero();
        assertThat(storedPartitions(aliveId)).isEqualTo(50);
    }

    private static UUID idOf(Kv.Partition partition) {
        return store.bean(Catalog.class)
                .get(Table.Scope.INTERNAL, partition.table(), soon())
                .id();
    }

    private static long storedPartitions(UUID table) {
        return cql.execute("SELECT DISTINCT key FROM roost.durable_items").all().stream()
                .map(row -> row.getByteBuffer(0))
                .filter(key -> new UUID(key.getLong(), key.getLong()).equals(table))
                .count();
    }

    @Test
    void aTruncatedCatalogIsNoticed() {
        Kv.Partition partition = store.newTable();
        store.write(partition, put(1, "lost"));
        cql.execute(SimpleStatement.newInstance("TRUNCATE roost.catalog").setTimeout(PATIENCE));
        Deadline cached = Deadline.after(Duration.ofSeconds(1));

        await().until(cached::hasPassed);
        assertRefused(() -> store.read(all(partition)), 404, Kv.TABLE_NOT_FOUND, partition.table());
    }
}
