package dev.roost.system.requests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.support.Parallel;
import dev.roost.system.support.RawConnection;
import dev.roost.system.support.Reply;
import dev.roost.system.support.Request;
import dev.roost.system.support.Service;
import dev.roost.system.support.SharedStack;
import dev.roost.system.support.Stack;
import dev.roost.system.support.Users;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each route meets each kind of broken request. None may get a 5xx, hold a connection for good, or put a secret in a log. */
class BrokenRequestsIT {
    private static final List<String> MALFORMED_BODIES = List.of(
            "{",
            "null",
            "[]",
            "\"text\"",
            "\u0000\u0001",
            "{} {}",
            "{\"text\": \"a\", \"text\": \"b\"}",
            "{\"text\": {}, \"user\": {}, \"chunks\": {}, \"followers\": {}, \"followees\": {}}",
            "{\"text\": \"\", \"user\": \"\", \"chunks\": -1, \"followers\": [null], \"followees\": [null]}",
            "{\"text\": 1e999999999999, \"user\": [], \"chunks\": 99999999999999999999, \"followers\": [\"a\"]}",
            "{\"data\": {\"n\": " + "9".repeat(50_000) + "}}",
            "[".repeat(50_000) + "]".repeat(50_000),
            "{\"data\":".repeat(10_000) + "1" + "}".repeat(10_000));

    private final Stack stack = SharedStack.get();
    private final SoftAssertions softly = new SoftAssertions();

    @AfterEach
    void theStackStillWorksAndItsLogsHoldNoSecret() {
        softly.assertAll();
        String user = Users.fresh("user");
        String tweet = stack.api().post(user, "still here");
        assertThat(stack.api().all(user, "home")).containsExactly(tweet);
        for (String secret : List.of(
                "ROOST_API_KEY", "ROOST_INTERNAL_TOKEN", "ROOST_POSTGRES_PASSWORD", "ROOST_CASSANDRA_PASSWORD")) {
            assertThat(stack.instances())
                    .as("instances that logged %s", secret)
                    .noneMatch(instance -> instance.log().contains(stack.setting(secret)));
        }
    }

    @Test
    void noDocumentedRouteIsLeftOut() {
        JsonNode paths = stack.api().get("/openapi.json").json().required("paths");

        assertThat(paths).isNotEmpty();
        paths.forEachEntry((template, calls) -> calls.propertyNames().stream()
                .filter(name -> !name.equals("parameters"))
                .forEach(method -> softly.assertThat(Route.ALL.stream().anyMatch(route -> route.fits(method, template)))
                        .as("a route for %s %s", method, template)
                        .isTrue()));
    }

    @Test
    void malformedAndDeeplyNestedBodiesAreRefused() {
        for (Route route : Route.ALL) {
            for (String body : MALFORMED_BODIES) {
                Reply reply = route.frontDoor(stack).send(route.request().body(body));
                softly.assertThat(reply.status())
                        .as("%s for %.60s", reply, body)
                        .isBetween(route.takesBody() ? 400 : 200, 499);
            }
        }
    }

    @Test
    void oddQueriesAndHeadersAreNeverAServerError() {
        for (Route route : Route.ALL) {
            Stream<Request> queries = Stream.of(
                            "%", "%zz=%ff", "limit", "limit=1&limit=2", "=&&=", "before=%00", "a={b}")
                    .map(query -> Request.of(route.method(), route.path() + "?" + query));
            Stream<Request> headers = Stream.of(
                            "Accept", "Content-Type", "X-Request-Id", "Forwarded", "X-Forwarded-Port")
                    .map(name -> route.request().header(name, ";;/=\"{"));
            // A body keeps the routes that take one from doing their work.
            Stream.concat(queries, headers)
                    .map(odd -> new Request(odd.method(), odd.path(), odd.headers(), "{".getBytes(UTF_8)))
                    .map(route.frontDoor(stack)::send)
                    .forEach(reply -> softly.assertThat(reply.status())
                            .as("%s with %s", reply, reply.request().headers())
                            .isLessThan(500));
        }
    }

    @Test
    void brokenHttpIsRefused() {
        // A server may log only the first line that it cannot parse, so every broken line holds the secrets.
        String secrets = stack.setting("ROOST_API_KEY") + stack.setting("ROOST_INTERNAL_TOKEN");
        expectRefusals(
                Route.ALL,
                "Roost-Internal-Token: " + secrets + "\u0001\r\n\r\n",
                "Authorization: Bearer " + secrets + "\u0001\r\n\r\n",
                "No colon " + secrets + "\r\n\r\n",
                "Content-Length: many" + secrets + "\r\n\r\n",
                "Content-Length: -1\r\n\r\n",
                "Content-Length: 1\r\nContent-Length: 2\r\n\r\n{}");
        expectRefusals(readingBodies(), "Transfer-Encoding: chunked\r\n\r\nnot hex\r\n");
    }

    @Test
    void oversizedRequestsAreRefused() {
        expectRefusals(Route.ALL, "X-Padding: " + "x".repeat(100_000) + "\r\n\r\n");
        expectRefusals(readingBodies(), "Content-Length: 999999999999\r\n\r\n{");
        String chunk = "10000\r\n" + " ".repeat(0x10000) + "\r\n";
        for (Route route : Route.PUBLIC) {
            String pastTheLimit = chunk.repeat(route.service() == Service.KV ? 257 : 33);
            expectRefusal(route, "Transfer-Encoding: chunked\r\n\r\n" + pastTheLimit + "0\r\n\r\n", "");
        }
    }

    @Test
    void requestsThatStallOrTrickleAreEnded() {
        List<Runnable> clients = new ArrayList<>();
        for (Route route : Route.ALL) {
            clients.add(() -> expectRefusal(route, "X-Stalled: ", ""));
        }
        for (Route route : readingBodies()) {
            clients.add(() -> expectRefusal(route, "Content-Length: 1000\r\n\r\n{", ""));
        }
        for (Route route : Route.PUBLIC) {
            clients.add(() -> expectRefusal(route, "X-Trickling: ", "x"));
            clients.add(() -> expectRefusal(route, "Content-Length: 1000\r\n\r\n{", " "));
        }
        Parallel.each(clients, Runnable::run);
    }

    /** The gateway reads the body of every request. */
    private static List<Route> readingBodies() {
        return Route.ALL.stream()
                .filter(route -> route.takesBody() || !Route.INTERNAL.contains(route))
                .toList();
    }

    private void expectRefusals(List<Route> routes, String... endings) {
        routes.forEach(route -> Stream.of(endings).forEach(ending -> expectRefusal(route, ending, "")));
    }

    /** Sends the route's first lines, then {@code ending}, then {@code drip} once a second until the server reacts. */
    private void expectRefusal(Route route, String ending, String drip) {
        try (RawConnection connection = new RawConnection(route.frontDoor(stack))) {
            CompletableFuture<Integer> status = Parallel.start(connection::status);
            connection.begin(route.request()).send(ending);
            while (status.copy().completeOnTimeout(null, 1, TimeUnit.SECONDS).join() == null) {
                connection.send(drip);
            }
            synchronized (softly) {
                softly.assertThat(status.join())
                        .as("%s after %.60s", route, ending)
                        .matches(
                                code -> code == RawConnection.CLOSED || code / 100 == 4,
                                "a 4xx or a closed connection");
            }
        }
    }
}
