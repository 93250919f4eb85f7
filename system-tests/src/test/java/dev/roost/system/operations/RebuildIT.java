package dev.roost.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.support.Api;
import dev.roost.system.support.Command;
import dev.roost.system.support.Instance;
import dev.roost.system.support.Parallel;
import dev.roost.system.support.Reply;
import dev.roost.system.support.Request;
import dev.roost.system.support.Service;
import dev.roost.system.support.SharedStack;
import dev.roost.system.support.Stack;
import dev.roost.system.support.TcpProxy;
import dev.roost.system.support.Users;
import dev.roost.system.support.Wait;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class RebuildIT {
    private static final String REBUILD = "/v1/admin/rebuild";

    private final Stack stack = SharedStack.get();
    private final Api api = stack.api();
    private final String reader = Users.fresh("reader");
    private final String author = Users.fresh("author");
    private final List<String> home = new ArrayList<>();

    @AfterEach
    void heal() {
        stack.proxies(Service.KV).forEach(TcpProxy::heal);
        stack.instances().forEach(Instance::start);
        stack.awaitReady();
    }

    @Test
    void aRebuildServesThroughoutResumesAfterAKillAndClearsTheOldGeneration() {
        List<String> crowd = Users.fresh("crowd", 150);
        stack.importFollows(crowd.stream().flatMap(from -> crowd.stream().map(to -> from + " " + to)))
                .expect(0);
        String popular = api.post(crowd.get(0), "to the crowd");
        api.follow(reader, author);
        writeAndRead();
        String old = api.status().required("generation").stringValue();
        KvStore store = new KvStore(stack);
        assertThat(store.tablesOf(old)).isNotEmpty();

        Reply midway = killARebuildMidway();
        assertThat(api.all(reader, "home")).isEqualTo(home);
        assertThat(stack.sql("select count(*) from clock where generation = ?", old))
                .as("not yet switched")
                .isOne();
        heal();
        Reply resumed = api.get(REBUILD).expect(200);
        assertThat(resumed.field("id")).isEqualTo(midway.field("id"));
        assertThat(copied(resumed)).isGreaterThanOrEqualTo(copied(midway));

        try (Command again = stack.startRoost("rebuild")) {
            CompletableFuture<Command.Result> result = Parallel.start(again::result);
            do {
                writeAndRead();
            } while (!result.isDone());
            result.join().expect(0);
        }

        assertThat(api.status().required("generation").stringValue()).isNotEqualTo(old);
        writeAndRead();
        assertThat(api.all(crowd.get(1), "home")).containsExactly(popular);
        assertThat(api.all(crowd.get(0), "followers")).hasSize(crowd.size() - 1);
        stack.roost("verify", "--sample", "50", "--user", reader).expect(0);
        Wait.until("the old generation is dropped", () -> store.tablesOf(old).isEmpty());
    }

    @Test
    void aRebuildStartsOverIfTheLedgerLosesCommitsDuringTheCopy() throws SQLException {
        api.follow(reader, author);
        writeAndRead();
        String id;
        try (Connection ledger = stack.ledger();
                Statement statement = ledger.createStatement()) {
            ledger.setAutoCommit(false);
            statement.execute("lock table tweets");
            id = api.send(Request.of("POST", REBUILD).json(Map.of()))
                    .expect(200)
                    .field("id");
            // Entries of the same numbers from another history, as after a failover.
            stack.sql("update change_log set write_time = write_time - 1");
            Wait.until("publishing halts", () -> api.get("/readyz").body().contains("rebuild_required"));
        }

        Reply done = Wait.until(
                "the rebuild is done",
                () -> api.get(REBUILD).expect(200),
                state -> state.field("state").equals("done"));

        assertThat(done.field("id")).isEqualTo(id);
        assertThat(api.status().required("generation").stringValue())
                .as("the generation, first named by the rebuild's id")
                .isGreaterThan(id.toLowerCase(Locale.ROOT));
        writeAndRead();
    }

    /** Kills the command and every instance that could be doing the work. */
    private Reply killARebuildMidway() {
        stack.proxies(Service.KV).forEach(hop -> hop.delay(Duration.ofMillis(50)));
        try (Command rebuild = stack.startRoost("rebuild")) {
            Reply midway = Wait.until(
                    "some rows are copied",
                    () -> api.get(REBUILD).expect(200),
                    state -> state.field("state").equals("copying") && copied(state) > 0);
            stack.instances(Service.FANOUT).forEach(Instance::kill);
            return midway;
        }
    }

    private static long copied(Reply state) {
        return state.json().required("copied").longValue();
    }

    private void writeAndRead() {
        home.add(0, api.post(author, "kept"));
        api.delete(author, api.post(author, "deleted"));
        assertThat(stack.apis())
                .allSatisfy(each -> assertThat(each.all(reader, "home")).isEqualTo(home));
    }
}
