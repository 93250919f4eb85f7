package dev.roost.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.cli.Failure;
import dev.roost.common.http.Client;
import dev.roost.common.http.Client.Request;
import dev.roost.common.http.Codecs;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.UserId;
import dev.roost.common.retry.Addresses;
import dev.roost.common.retry.Deadline;
import dev.roost.common.retry.Instances;
import dev.roost.common.retry.RetryPolicy;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;

/** Roost's public API, as commands call it: patiently, and with every error turned into a {@link Failure}. */
public final class Api implements AutoCloseable {
    /** Short, since a first call that gets no answer most often has the wrong address. */
    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(15);

    /** Long enough for any part of Roost to restart. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Refusals that say nothing against the key or the address. */
    private static final Set<String> ABOUT_USERS = Set.of("blocked", "suspended", "tweet_not_found");

    /** The server clears in time whatever a command fails to drop. */
    private static final Duration DROP_PATIENCE = Duration.ofSeconds(3);

    private static final Duration POLL = Duration.ofMillis(200);

    private final Client client;
    private final String url;
    private final String authorization;
    private volatile Duration patience = FIRST_PATIENCE;

    public Api(String url, String apiKey) {
        Addresses addresses = new Addresses("--url or ROOST_URL", List.of(url));
        if (URI.create(url.strip()).getUserInfo() != null) {
            throw new IllegalArgumentException("--url or ROOST_URL must not hold a password; use ROOST_API_KEY");
        }
        this.url = url.strip().replaceFirst("/+$", "");
        authorization = "Bearer " + apiKey;
        client = new Client(
                new Instances("Roost at " + url, addresses),
                RetryPolicy.patient(),
                Map.of("Authorization", authorization));
    }

    /** A user's id or a cursor, as a part of a path or a query. */
    public static String encode(Object value) {
        return URLEncoder.encode(value.toString(), UTF_8);
    }

    /** The start of the paths of a user's routes. */
    public static String user(UserId id) {
        return "/v1/users/" + encode(id);
    }

    public EventStream stream(String path) {
        return new EventStream(URI.create(url + path), authorization);
    }

    public <T> T get(String path, Class<T> reply) {
        return call(Request.of("GET", path), reply);
    }

    /** Reads {@code path} again and again, until what it says is {@code finished}. */
    public <T> T poll(String path, Class<T> reply, Predicate<T> finished) {
        T state = get(path, reply);
        while (!finished.test(state)) {
            LockSupport.parkNanos(POLL.toNanos());
            state = get(path, reply);
        }
        return state;
    }

    public <T> T call(Request request, Class<T> reply) {
        byte[] body = send(request);
        try {
            return Codecs.REPLIES.readValue(body, reply);
        } catch (JacksonException e) {
            throw new Failure("The reply to " + request.path() + " is not one of Roost's. Check --url.", e);
        }
    }

    public byte[] send(Request request) {
        return send(request, patience);
    }

    /** Gives up an import or an export. */
    public void drop(String path) {
        send(Request.of("DELETE", path), DROP_PATIENCE);
    }

    private byte[] send(Request request, Duration within) {
        try {
            byte[] body = client.send(request, Deadline.after(within));
            patience = PATIENCE;
            return body;
        } catch (Problem problem) {
            throw new Failure(Text.printable(problem.detail()) + advice(problem), problem);
        }
    }

    private static String advice(Problem problem) {
        return switch (problem.status()) {
            case 401, 403 -> ABOUT_USERS.contains(problem.code()) ? "" : ". Check ROOST_API_KEY or --api-key.";
            case 404, 405 ->
                ABOUT_USERS.contains(problem.code()) ? "" : ". Check that --url or ROOST_URL names Roost's gateway.";
            case 503 ->
                problem.code().equals(Problem.REBUILD_REQUIRED)
                        ? ""
                        : ". Check that Roost is up (`roost status`), then run this again.";
            default -> "";
        };
    }

    @Override
    public void close() {
        client.close();
    }
}
