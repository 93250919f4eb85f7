package dev.roost.fanout.rebuild;

import dev.roost.common.feed.HeadTable;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Bodies;
import dev.roost.fanout.json.JsonBody;
import dev.roost.fanout.ledger.Ledger;
import dev.roost.fanout.publishing.Publisher;
import dev.roost.fanout.users.Scope;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/admin/rebuild")
record RebuildEndpoints(Rebuilds rebuilds, Rebuilder rebuilder, Ledger ledger, Publisher publisher, HeadTable heads) {
    private static final int MAX_BODY_BYTES = 1 << 10;

    record View(
            @Nullable EventId id,
            String state,
            @Nullable UserId user,
            long copied,
            long total,
            @Nullable String error) {}

    @PostMapping
    ResponseEntity<byte[]> start(HttpServletRequest request, @RequestAttribute Deadline deadline) {
        byte[] body = Bodies.read(request, MAX_BODY_BYTES);
        String user = body.length == 0 ? null : new JsonBody(body, "user").text("user");
        Scope scope = new Scope(user == null ? null : UserId.parse(user, "user"));
        HeadTable.State state = heads.read(deadline);
        if (user != null && (state.head() == null || state.halt() != null)) {
            throw new Problem(
                    409,
                    Problem.REBUILD_REQUIRED,
                    "the whole feed must be rebuilt; run `roost rebuild` without --user");
        }
        ledger.commitAlone(Rebuilds.begin(scope, state), deadline);
        rebuilder.wake();
        return progress(deadline);
    }

    @GetMapping
    ResponseEntity<byte[]> progress(@RequestAttribute Deadline deadline) {
        return Bodies.json(rebuilds.latest(deadline)
                .map(rebuild -> view(rebuild, deadline))
                .orElse(new View(null, "none", null, 0, 0, null)));
    }

    private View view(Rebuild rebuild, Deadline deadline) {
        String state = switch (rebuild.position().stage()) {
            case TABLES, USERS, PROFILES, TWEETS, FOLLOWS, BLOCKS, MUTES, LIKES -> "copying";
            case LOG -> "switching";
            case DONE -> afterSwitch(rebuild, deadline);
            case FAILED -> "failed";
        };
        String error = state.equals("failed") && rebuild.error() == null ? Publisher.LOST_GENERATION : rebuild.error();
        long total = Math.max(rebuild.total(), rebuild.copied());
        return new View(rebuild.id(), state, rebuild.scope().reader(), rebuild.copied(), total, error);
    }

    private String afterSwitch(Rebuild rebuild, Deadline deadline) {
        long writeTime = rebuild.writeTime();
        if (publisher.awaitReached(writeTime, deadline)) {
            return "done";
        }
        return publisher.hasLost(rebuild.generation()) ? "failed" : "switching";
    }
}
