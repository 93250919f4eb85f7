package dev.roost.fanout.idempotency;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.common.http.Headers;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.UserId;
import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Bodies;
import dev.roost.fanout.cleaning.Sweep;
import dev.roost.fanout.ledger.Command;
import dev.roost.fanout.ledger.Ledger;
import dev.roost.fanout.publishing.Publisher;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.users.Users;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriUtils;

/** Every endpoint that writes for a user goes through here, so none can forget its key or answer too early. */
@Component
public final class WriteRequests implements Sweep {
    private static final int MAX_BODY_BYTES = 128 << 10;

    private final Ledger ledger;
    private final Publisher publisher;
    private final Database database;
    private final Counter replays;
    private final Set<Records.Key> running = ConcurrentHashMap.newKeySet();

    private record Outcome(Reply reply, boolean replayed) {}

    WriteRequests(Ledger ledger, Publisher publisher, Database database, MeterRegistry meters) {
        this.ledger = ledger;
        this.publisher = publisher;
        this.database = database;
        replays = meters.counter("roost.replays");
    }

    /** For a write by {@code actor}, who must be active. {@code parse} turns the request's body into its command. */
    public ResponseEntity<byte[]> answer(
            HttpServletRequest request, UserId actor, Function<byte[], Command<Reply>> parse) {
        return answer(request, actor, "", parse, users -> users.refuseUnlessActive(actor));
    }

    /** For an administrator's write about a user. No key can hold a tab, so the user cannot take one of these first. */
    public ResponseEntity<byte[]> answerAbout(
            HttpServletRequest request, UserId user, Function<byte[], Command<Reply>> parse) {
        return answer(request, user, "\t", parse, users -> {});
    }

    private ResponseEntity<byte[]> answer(
            HttpServletRequest request,
            UserId actor,
            String keyPrefix,
            Function<byte[], Command<Reply>> parse,
            Consumer<Users> check) {
        Deadline deadline = (Deadline) request.getAttribute("deadline");
        String key = request.getHeader(Headers.IDEMPOTENCY_KEY);
        if (key == null) {
            throw Problem.badRequest("invalid_idempotency_key", "a write needs an Idempotency-Key");
        }
        byte[] body = Bodies.read(request, MAX_BODY_BYTES);
        Command<Reply> command = parse.apply(body);
        Records.Key scoped = new Records.Key(actor, keyPrefix + key);
        Ledger.Committed<Outcome> committed = commit(
                scoped,
                once(scoped, fingerprint(request, body), check, command),
                body.length + command.extraBytes(),
                deadline);
        Reply reply = committed.result().reply();
        boolean visible =
                committed.visible() || publisher.awaitVisible(committed.head().writeTime(), deadline);
        ResponseEntity.BodyBuilder response = ResponseEntity.status(visible ? reply.status() : 202);
        if (committed.result().replayed()) {
            replays.increment();
            response.header(Headers.REPLAYED, "true");
        }
        return reply.body().length == 0
                ? response.build()
                : response.contentType(MediaType.APPLICATION_JSON).body(reply.body());
    }

    /** The ledger puts a duplicate after the first. One that runs out of time meanwhile is told that it was not alone. */
    private Ledger.Committed<Outcome> commit(Records.Key key, Command<Outcome> command, int bytes, Deadline deadline) {
        boolean first = running.add(key);
        try {
            return ledger.commitToShow(command, bytes, deadline);
        } catch (Problem problem) {
            throw !first && deadline.hasPassed() ? Problem.inProgress() : problem;
        } finally {
            if (first) {
                running.remove(key);
            }
        }
    }

    private static Command<Outcome> once(
            Records.Key key, byte[] request, Consumer<Users> check, Command<Reply> command) {
        return transaction -> {
            Records records = Records.load(transaction, key);
            Users users = Users.load(transaction, key.user());
            Supplier<Reply> decision = command.prepare(transaction);
            return () -> {
                Records.Kept kept = records.get(key);
                if (kept == null) {
                    check.accept(users);
                    Reply reply = decision.get();
                    records.add(new Records.Kept(key, request, reply));
                    return new Outcome(reply, false);
                }
                if (kept.reply().status() == Records.GONE
                        || (users.isErasing(key.user()) && !kept.reply().lasting())) {
                    throw new Problem(
                            Records.GONE,
                            "user_erased",
                            "this Idempotency-Key was used, and its reply was erased with a user");
                }
                if (!Arrays.equals(kept.request(), request)) {
                    throw Problem.unprocessable(
                            "idempotency_key_reused",
                            "this Idempotency-Key was used with another method, path or body");
                }
                return new Outcome(kept.reply(), true);
            };
        };
    }

    private static byte[] fingerprint(HttpServletRequest request, byte[] body) {
        String line = request.getMethod() + " " + UriUtils.decode(request.getRequestURI(), UTF_8) + "\n";
        return Sha256.of(line.getBytes(UTF_8), body);
    }

    /** Takes some of the replies that are a user's, or quote them, from their keys. Returns whether more may be left. */
    public static boolean forgetSomeReplies(Database database, UserId user) {
        return Records.forgetSome(database, user);
    }

    @Override
    public boolean sweep() {
        return Records.clearExpired(database);
    }
}
