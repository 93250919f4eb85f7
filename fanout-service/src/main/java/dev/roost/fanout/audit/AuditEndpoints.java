package dev.roost.fanout.audit;

import dev.roost.common.feed.Head;
import dev.roost.common.http.PageQuery;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Bodies;
import dev.roost.common.views.TweetView;
import dev.roost.fanout.ledger.LedgerClock;
import dev.roost.fanout.publishing.Publisher;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.sql.Statements;
import dev.roost.fanout.users.Users;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/admin/ledger")
record AuditEndpoints(Database database, Publisher publisher) {
    private static final int DEFAULT_SAMPLE = 1_000;
    private static final int LARGEST_SAMPLE = 10_000;

    record Joined(List<TweetView> items, @Nullable EventId older, EventId asOf) {}

    @GetMapping("/readers")
    ResponseEntity<byte[]> readers(@RequestParam Map<String, String> parameters, @RequestAttribute Deadline deadline) {
        int count = PageQuery.limit(parameters, DEFAULT_SAMPLE, LARGEST_SAMPLE);
        List<UserId> users = database.read(deadline, reads -> Users.sample(reads, count));
        return Bodies.json(
                Map.of("items", users.stream().map(id -> Map.of("id", id)).toList()));
    }

    @GetMapping("/users/{user}/home")
    ResponseEntity<byte[]> home(
            @PathVariable String user,
            @RequestParam Map<String, String> parameters,
            @RequestAttribute Deadline deadline) {
        UserId reader = UserId.parse(user, "user");
        PageQuery query = PageQuery.parse(parameters);
        if (query.direction() == Direction.NEWER) {
            throw Problem.badRequest("invalid_query", "after is not supported here; page with before");
        }
        record Snapshot(Head head, List<TweetView> tweets) {}
        Snapshot snapshot = database.transaction(deadline, connection -> {
            Statements reads = new Statements();
            reads.update("set transaction isolation level repeatable read, read only");
            reads.update("set local jit = off");
            Supplier<Head> head = LedgerClock.peek(reads);
            reads.run(connection);
            return new Snapshot(
                    head.get(), Join.home(connection, reader, query.range().upTo(), query.limit() + 1));
        });
        Head head = snapshot.head();
        if (!publisher.awaitVisible(head.writeTime(), deadline)) {
            String halted = publisher.halted();
            throw halted == null
                    ? Problem.unavailable("the ledger's newest changes are not visible yet")
                    : Problem.rebuildRequired(halted);
        }
        List<TweetView> items = snapshot.tweets().stream().limit(query.limit()).toList();
        boolean more = snapshot.tweets().size() > items.size();
        return Bodies.json(new Joined(items, more ? items.get(items.size() - 1).id() : null, head.published()));
    }
}
