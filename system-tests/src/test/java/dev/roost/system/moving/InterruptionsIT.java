package dev.roost.system.moving;

import static dev.roost.system.moving.Mover.named;
import static dev.roost.system.moving.Mover.tweet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.support.Api;
import dev.roost.system.support.Command;
import dev.roost.system.support.Instance;
import dev.roost.system.support.Request;
import dev.roost.system.support.Service;
import dev.roost.system.support.SharedStack;
import dev.roost.system.support.Stack;
import dev.roost.system.support.Wait;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A trigger holds the work at a known row, so every kill lands halfway at any speed. */
@Tag("faults")
class InterruptionsIT {
    private static final Instant THEN = Instant.parse("2019-03-01T12:00:00Z");

    /** More than one segment of a list holds. */
    private static final int TWEETS = 21_000;

    private static final int FANS = 1_200;

    @TempDir
    Path folder;

    @Test
    void anImportAndAnErasureOutliveAKillAndARebuild() throws SQLException {
        try (Stack stack = SharedStack.withLowLimits().set("ROOST_LEASE", "1s").start()) {
            Mover mover = new Mover(stack, folder);
            Api api = stack.api();
            api.follow("reader", "star");
            api.post("star", "live");
            List<Object> rows = new ArrayList<>();
            IntStream.range(0, TWEETS).forEach(i -> rows.add(tweet("star", "secret" + i, THEN.minusSeconds(i))));
            rows.add(tweet("reader", "answer", THEN.plusSeconds(1), "reply_to", named("star", "secret1")));

            holdAt(stack, "insert on tweets", "new.external_id = 'secret10000'");
            try (Command killed = stack.startRoost("import", "tweets", mover.file(rows))) {
                killWhileHeld(stack);
            }
            assertThat(stack.sql("select count(*) from tweets")).isBetween(1_000L, TWEETS - 1_000L);
            try (Command rebuild = restartAndRebuild(stack)) {
                assertThat(mover.load("tweets", rows)).isEqualTo(Map.of("duplicates", TWEETS + 1));
                rebuild.result().expect(0);
            }

            assertThat(mover.texts("reader", "home"))
                    .isEqualTo(Stream.concat(
                                    Stream.of("live", "answer"),
                                    IntStream.range(0, TWEETS).mapToObj(i -> "secret" + i))
                            .toList());
            assertThat(api.user("star").get("tweet_count").intValue()).isEqualTo(TWEETS + 1);
            // The oldest and the newest lie in different partitions.
            for (String name : List.of("secret0", "secret" + (TWEETS - 1))) {
                assertThat(mover.find("star", name).get("text").stringValue()).isEqualTo(name);
            }
            erase(stack, mover);
        }
    }

    @Test
    void anImportThatKeepsFailingEndsAndIsFinishedByRunningItAgain() throws SQLException {
        try (Stack stack = SharedStack.withLowLimits().set("ROOST_LEASE", "1s").start()) {
            Mover mover = new Mover(stack, folder);
            List<?> rows = IntStream.range(0, 1_200)
                    .mapToObj(i -> tweet("star", "secret" + i, THEN.plusSeconds(i)))
                    .toList();
            // The ledger has its tables once a write was answered.
            stack.api().post("leaver", "farewell");
            stack.sql("alter table tweets add constraint fault check (external_id <> 'secret500')");

            Command.Result failed = mover.run("tweets", rows).expect(1);

            assertThat(failed.err()).contains("after adding 350 rows", "SQLSTATE 23514", "run this again");
            assertThat(new Search(stack, "secret1100").inLedger()).isEmpty();
            assertThat(mover.load("tweets", List.of(tweet("other", "next", THEN))))
                    .isEqualTo(Map.of("imported", 1));
            stack.api().apply(Request.of("DELETE", Request.user("leaver")));
            mover.awaitErased("leaver");

            stack.sql("alter table tweets drop constraint fault");
            assertThat(mover.load("tweets", rows)).isEqualTo(Map.of("imported", 850, "duplicates", 350));
            assertThat(stack.api().user("star").get("tweet_count").intValue()).isEqualTo(rows.size());
        }
    }

    /** A sequence counts the attempts, since it is not rolled back with them. */
    private static void holdAt(Stack stack, String change, String row) {
        stack.sql("""
                create sequence attempts;
                create function hold() returns trigger language plpgsql as
                  $$ begin perform nextval('attempts'); raise 'held' using errcode = '55000'; end $$;
                create trigger hold before %s for each row when (%s) execute function hold()""".formatted(change, row));
    }

    private static void killWhileHeld(Stack stack) {
        Wait.until("the work is held", () -> stack.sql("select is_called::int from attempts") == 1);
        stack.instances(Service.FANOUT).forEach(Instance::kill);
        stack.sql("drop function hold cascade; drop sequence attempts");
    }

    private static Command restartAndRebuild(Stack stack) {
        stack.instances(Service.FANOUT).forEach(Instance::start);
        stack.awaitReady();
        return stack.startRoost("rebuild");
    }

    private static void erase(Stack stack, Mover mover) throws SQLException {
        Api api = stack.api();
        stack.importFollows(IntStream.range(0, FANS).mapToObj(fan -> "fan" + fan + " star"), "--no-header")
                .expect(0);

        holdAt(stack, "delete on follows", "old.follower = 'fan900'");
        api.apply(Request.of("DELETE", Request.user("star")));
        killWhileHeld(stack);
        assertThat(stack.sql("select count(*) from follows")).isBetween(1L, FANS - 1L);
        try (Command rebuild = restartAndRebuild(stack)) {
            rebuild.result().expect(0);
        }
        mover.awaitErased("star");

        assertThat(Stream.of("fan0", "fan900", "reader"))
                .allMatch(fan -> api.user(fan).get("following_count").intValue() == 0);
        assertThat(mover.texts("reader", "home")).containsExactly("answer");
        assertThat(api.user("star").get("follower_count").intValue()).isZero();
        assertThat(api.user("star").get("tweet_count").intValue()).isZero();
        assertThat(new Search(stack, "secret").inLedger()).isEmpty();
    }
}
