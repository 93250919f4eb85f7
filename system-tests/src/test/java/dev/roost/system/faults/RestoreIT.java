package dev.roost.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.embedded.Cassandra;
import dev.roost.embedded.Postgres;
import dev.roost.embedded.PrivateFiles;
import dev.roost.system.faults.history.Span;
import dev.roost.system.faults.workload.Habits;
import dev.roost.system.faults.workload.Load;
import dev.roost.system.faults.workload.Traffic;
import dev.roost.system.faults.workload.Workload;
import dev.roost.system.support.Api;
import dev.roost.system.support.Request;
import dev.roost.system.support.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Follows the restore steps in {@code docs/operations.md}, with the services running and under load. */
@Tag("faults")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RestoreIT {
    private static final String ORDERS = "/v1/kv/tables/orders";
    private static final Habits HABITS = Habits.retrying(150);

    private final int requests = Size.of("requests", 200, 2_000);

    @AutoClose
    private final Cluster cluster = new Cluster(1);

    private final Postgres postgres = cluster.postgres();
    private final Cassandra node = cluster.nodes().get(0);
    private Path backups;
    private Workload workload;

    @BeforeAll
    void start(@TempDir Path backups) {
        this.backups = backups;
        Path archive = PrivateFiles.folder(backups.resolve("wal"));
        postgres.set("archive_mode", "on")
                .set("archive_command", "test ! -f '%1$s/%%f' && cp %%p '%1$s/%%f'".formatted(archive))
                .set("restore_command", "cp '%s/%%f' %%p".formatted(archive));
        workload = cluster.start(Cluster.plan()).newWorkload().ignoringEvents();
    }

    @Test
    void aWipedCassandraIsRebuilt() throws IOException {
        try (Load load = workload.start(HABITS)) {
            load.awaitAnswers(requests);
            node.kill();
            FileUtils.deleteDirectory(node.home().toFile());
            node.start();
            expectRefusals("Cassandra wiped", load);
            rebuild(load);
        }
        expectTimelinesEqualTheLedger();
    }

    @Test
    void aCassandraRestoredFromAnOldCopyHasItsKvItemsAndIsRebuilt() throws IOException {
        Path copy = backups.resolve("cassandra");
        Api api = cluster.stack().api();
        String item = ORDERS + "/items/first";
        api.write(Request.of("PUT", ORDERS).json(Map.of("partition_key", "id"))).expect(201);
        api.write(Request.of("PUT", item).json(Map.of("total", 1))).expect(200);
        try (Load load = workload.start(HABITS)) {
            load.awaitAnswers(requests);
            node.stop();
            FileUtils.copyDirectory(node.home().toFile(), copy.toFile());
            cluster.revive(node);
            load.awaitAnswers(requests);
            api.write(Request.of("PUT", item).json(Map.of("total", 2))).expect(200);
            node.kill();
            replace(node.home(), copy);
            node.start();
            expectRefusals("Cassandra restored to an earlier time", load);
            rebuild(load);
        }
        assertThat(api.get(item).expect(200).json().required("total").intValue())
                .isEqualTo(1);
        api.write(Request.of("PUT", item).json(Map.of("total", 3))).expect(200);
        assertThat(api.get(item).expect(200).json().required("total").intValue())
                .isEqualTo(3);
        expectTimelinesEqualTheLedger();
    }

    @Test
    void aLedgerRestoredToAnEarlierTimeIsRebuiltFrom() throws IOException, SQLException {
        Path base = backups.resolve("base");
        try (Load load = workload.start(HABITS)) {
            load.awaitAnswers(requests);
            backUpLedger(base);
            load.awaitAnswers(requests);
        }
        // No write is in flight at the two ends of what is given up, so the history knows exactly which those are.
        workload.settle();
        String targetTime = cluster.sql("select clock_timestamp()");
        long target = Span.now();
        try (Load load = workload.start(HABITS)) {
            load.awaitAnswers(requests);
        }
        workload.settle();
        postgres.stop();
        Span givenUp = Span.since(target);

        try (Load load = workload.start(HABITS)) {
            replace(postgres.data(), base);
            Files.createFile(postgres.data().resolve("recovery.signal"));
            postgres.set("recovery_target_time", targetTime)
                    .set("recovery_target_action", "promote")
                    .start();
            expectRefusals("the ledger restored to an earlier time", load);
            long before = workload.history().acknowledgedWrites();
            workload.history().undo(givenUp);
            Figures.print(
                    "the restore gave up about %d writes",
                    before - workload.history().acknowledgedWrites());
            rebuild(load);
        }
        expectTimelinesEqualTheLedger();
    }

    /** What {@code pg_basebackup} does, which the embedded PostgreSQL lacks. */
    private void backUpLedger(Path copy) throws SQLException, IOException {
        try (Connection ledger = cluster.stack().ledger();
                Statement statement = ledger.createStatement()) {
            statement.execute("select pg_backup_start('roost', true)");
            Path wal = postgres.data().resolve("pg_wal");
            Wait.until("the data directory is copied", () -> {
                try {
                    FileUtils.copyDirectory(
                            postgres.data().toFile(),
                            copy.toFile(),
                            file -> !file.toPath().getParent().equals(wal));
                    return true;
                } catch (IOException removedWhileCopying) {
                    return false;
                }
            });
            ResultSet label = statement.executeQuery("select labelfile from pg_backup_stop()");
            assertThat(label.next()).isTrue();
            Files.writeString(copy.resolve("backup_label"), label.getString(1));
        }
    }

    private static void replace(Path folder, Path backup) throws IOException {
        FileUtils.cleanDirectory(folder.toFile());
        FileUtils.copyDirectory(backup.toFile(), folder.toFile());
    }

    private void expectRefusals(String what, Load load) {
        Wait.until(
                "Roost asks for a rebuild",
                () -> cluster.stack().api().get("/readyz").body().contains("rebuild_required"));
        Traffic halted = load.watch(requests / 4);
        Figures.print(what, halted);
        assertThat(halted.reads().statuses()).containsOnlyKeys(503);
        assertThat(halted.writes().withoutRefusals().statuses()).containsOnlyKeys(202);
        assertThat(halted.unclearErrors()).isEmpty();
        assertThat(workload.history().check()).isEmpty();
    }

    private void rebuild(Load load) {
        long start = Span.now();
        cluster.stack().roost("rebuild").expect(0);
        Figures.print("roost rebuild took %d ms", Span.since(start).length().toMillis());
        assertThat(load.watch(requests).errors()).isEmpty();
    }

    private void expectTimelinesEqualTheLedger() {
        Figures.expectPromisesKept(workload);
        Figures.print(
                "roost verify: %s",
                cluster.stack().roost("verify", "--json").expect(0).out());
    }
}
