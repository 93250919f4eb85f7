package dev.roost.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.common.feed.FeedTables;
import dev.roost.common.feed.Head;
import dev.roost.common.feed.HeadTable;
import dev.roost.common.feed.IdLists;
import dev.roost.common.feed.ListKind;
import dev.roost.common.feed.Packs;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Slot;
import dev.roost.common.feed.User;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import dev.roost.common.kv.Kv;
import dev.roost.common.kv.KvClient;
import dev.roost.common.kv.Writes;
import dev.roost.common.retry.Deadline;
import dev.roost.system.support.Stack;
import dev.roost.system.support.Wait;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** The KV store from behind, to damage what it holds, and to see what is left in it. */
record KvStore(Stack stack) {
    List<String> tablesOf(String generation) {
        try (KvClient kv = stack.kv()) {
            return kv.tables(deadline()).stream()
                    .filter(new FeedTables(generation).names()::contains)
                    .toList();
        }
    }

    void losePushedRow(String reader, String tweet) {
        try (KvClient kv = stack.kv()) {
            Head head = new HeadTable(kv).read(deadline()).head();
            EventId id = EventId.of(tweet);
            IdRange only = IdRange.ALL.above(id.previous()).upTo(id);
            UserId user = new UserId(reader);
            FeedTables tables = new FeedTables(head.generation());
            Kv.Partition partition =
                    tables.home(user, head.homeTtlSeconds(), only).get(0);
            Function<Kv.Query, List<Kv.Item>> store =
                    query -> kv.query(List.of(query), deadline()).get(0);
            List<Ref> pushed = Packs.read(store, List.of(partition), IdRange.ALL, Direction.NEWER, 100);
            assertThat(pushed).extracting(Ref::id).contains(id);

            // The others of its pack are put back, one to a row.
            Writes writes = new Writes();
            store.apply(new Kv.Query(partition, null, null, false, 100))
                    .forEach(pack -> writes.add(partition, new Kv.Row(pack.sort(), null, head.writeTime(), 0)));
            Writes others = new Writes();
            pushed.stream()
                    .filter(row -> !row.id().equals(id))
                    .forEach(row -> tables.push(others, user, List.of(row), head.homeTtlSeconds(), Instant.now()));
            others.calls(Integer.MAX_VALUE).stream()
                    .flatMap(call -> call.writes().stream())
                    .flatMap(write -> write.rows().stream())
                    .forEach(row -> writes.add(
                            partition, new Kv.Row(row.sort(), row.value(), head.writeTime(), row.ttlSeconds())));
            kv.write(writes, Wait.LIMIT);
        }
    }

    void loseFollowees(String reader) {
        try (KvClient kv = stack.kv()) {
            Head head = new HeadTable(kv).read(deadline()).head();
            FeedTables tables = new FeedTables(head.generation());
            Slot slot = tables.user(new UserId(reader));
            User user = slot.in(kv.query(List.of(slot.query()), deadline()).get(0), User.class)
                    .orElseThrow();
            loseRows(kv, head, tables.list(user, ListKind.FOLLOWING, IdRange.ALL));
        }
    }

    private static void loseRows(KvClient kv, Head head, IdLists.Scan scan) {
        Writes writes = new Writes();
        assertThat(IdLists.readAll(kv, scan, deadline()))
                .isNotEmpty()
                .allSatisfy(row -> scan.parts().forEach(part -> part.remove(writes, row.id(), head.writeTime())));
        kv.write(writes, Wait.LIMIT);
    }

    private static Deadline deadline() {
        return Deadline.after(Wait.LIMIT);
    }
}
