package dev.roost.gateway;

import static dev.roost.gateway.FakeService.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LimitsTest extends GatewayFixture {
    private static final int FEED_BODY = 128 * 1024;
    private static final int IMPORT_BODY = 2 * 1024 * 1024;

    private static String chunked(String... parts) {
        return head("POST", TWEETS, AUTHORIZED, "Transfer-Encoding: chunked")
                + Stream.concat(Stream.of(parts), Stream.of(""))
                        .map(part -> Integer.toHexString(part.length()) + "\r\n" + part + "\r\n")
                        .collect(Collectors.joining());
    }

    private static String allButLastByte(String request) {
        return request.substring(0, request.length() - 1);
    }

    @Test
    void bodiesAtTheLimitArriveWhole() {
        String feed = "f".repeat(FEED_BODY);
        String rows = "i".repeat(IMPORT_BODY);
        ask(request("POST", TWEETS, feed));
        ask(chunked("f", feed.substring(1)));
        ask(request("PUT", CHUNK, rows));
        assertThat(FANOUT.seen).extracting(FakeService.Seen::body).containsExactly(feed, feed, rows);
    }

    @Test
    void bodiesPastTheLimitAreRefusedByName() {
        String feed = "f".repeat(FEED_BODY + 1);
        assertThat(ask(request("POST", TWEETS, feed)).assertProblem(413, "body_too_large"))
                .contains("128 KB");
        assertThat(ask(chunked("f", feed.substring(1))).assertProblem(413, "body_too_large"))
                .contains("128 KB");
        assertThat(ask(request("PUT", CHUNK, "i".repeat(IMPORT_BODY + 1))).assertProblem(413, "body_too_large"))
                .contains("2 MB");
        assertThat(FANOUT.seen).isEmpty();
    }

    @Test
    void clientThatAsksFirstIsToldWhetherToSend() {
        Wire wire = connect().send(head("POST", TWEETS, AUTHORIZED, "Expect: 100-continue", "Content-Length: 2"));
        assertThat(wire.readHead().status()).isEqualTo(100);
        assertThat(wire.send("{}").read().status()).isEqualTo(200);
        wire.send(head("POST", TWEETS, AUTHORIZED, "Expect: 100-continue", "Content-Length: 99999999999"));
        wire.read().assertProblem(413, "body_too_large");
        assertThat(wire.ends()).isTrue();
    }

    @Test
    void malformedRequestsGetProblems() {
        get(HOME + "?" + "q".repeat(82_000)).assertProblem(414, "url_too_long");
        get(HOME, "X: " + "h".repeat(17_000)).assertProblem(431, "headers_too_large");
        for (String request : List.of(
                "nonsense\r\n\r\n",
                "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
                head("GET", HOME, "no colon"),
                head("POST", TWEETS, AUTHORIZED, "Content-Length: -1"),
                head("POST", TWEETS, AUTHORIZED, "Content-Length: 1", "Content-Length: 2"),
                head("POST", TWEETS, AUTHORIZED, "Transfer-Encoding: gzip"),
                head("POST", TWEETS, AUTHORIZED, "Transfer-Encoding: chunked") + "1\r\na\r\nzz\r\n")) {
            Wire wire = connect().send(request);
            wire.read().assertProblem(400, "malformed_request");
            assertThat(wire.ends()).isTrue();
        }
        assertThat(FANOUT.seen).isEmpty();
    }

    @Test
    void oddHeadersAreTheServicesToJudge() {
        assertThat(post("Content-Type: ;;/", "Accept: é", "Host: [:x", "Cookie: =;=", "Upgrade: h2c")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void bodyOfRefusedRequestIsNotTakenForARequest() {
        String inner = request("GET", HOME, "");
        Wire wire = connect().send(head("POST", TWEETS, "Content-Length: " + inner.length()) + inner);
        wire.read().assertProblem(401, "unauthorized");
        assertThat(wire.ends()).isTrue();
    }

    @Test
    void pipelinedRequestIsLeftForAnotherConnection() {
        Wire wire = connect().send(request("GET", HOME, "") + request("POST", TWEETS, "{}"));
        assertThat(wire.read().header("Connection")).isEqualTo("close");
        assertThat(wire.ends()).isTrue();
        assertThat(FANOUT.seen).isEmpty();
    }

    @Test
    void slowSendersHoldNoSlotAndTimeOut() {
        Wire silent = connect();
        Wire idle = connect().send(request("GET", HOME, ""));
        List<Wire> slow = new ArrayList<>(List.of(connect().send("GET /v1/sta")));
        for (int i = 0; i < SLOTS * 2; i++) {
            slow.add(connect().send(allButLastByte(request("POST", TWEETS, "{}"))));
        }
        assertThat(post().status()).isEqualTo(200);
        slow.forEach(wire -> wire.read().assertProblem(408, "request_timeout"));
        assertThat(silent.ends()).isTrue();
        assertThat(idle.read().status()).isEqualTo(200);
        assertThat(idle.ends()).isTrue();
    }

    @Test
    void slowestSenderMakesWayWhenConnectionsRunOut() {
        List<Wire> slow = Stream.generate(() -> connect().send("GET /"))
                .limit(CONNECTIONS)
                .toList();
        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(get(HOME).status()).isEqualTo(200));
        assertThat(slow).as("one is closed, rather than timed out with a 408").anyMatch(Wire::ends);
    }

    @Test
    void heldBodiesAreBoundedAndLeaveReadsAlone() {
        FANOUT.answers(FANOUT.hang());
        String upload = request("PUT", CHUNK, "i".repeat(IMPORT_BODY));
        List<Wire> held = Stream.generate(() -> connect().send(upload)).limit(8).toList();
        await().until(() -> FANOUT.seen.size() >= 8);
        ask(upload).assertProblem(503, "overloaded");
        assertThat(get(HOME).status()).isEqualTo(200);
        FANOUT.release();
        assertThat(held).allMatch(wire -> wire.read().status() == 200);
        assertThat(ask(upload).status()).isEqualTo(200);
    }

    @Test
    void repliesAreBounded() {
        TIMELINE.answers(reply(200, "r".repeat(5_000_000)), reply(200, "r".repeat(17_000_000)));
        assertThat(get(HOME).body()).hasSize(5_000_000);
        get(HOME).assertProblem(422, "reply_too_large");
    }

    @Test
    void stuckWritesAreShedAndStarveNoRead() {
        FANOUT.answers(FANOUT.hang());
        List<Wire> stuck = Stream.generate(() -> connect().send(request("POST", TWEETS, "{}")))
                .limit(SLOTS)
                .toList();
        await().until(() -> FANOUT.seen.size() >= SLOTS);
        Wire late = connect();
        Wire.Answer shed = late.send(request("POST", TWEETS, "{}")).read();
        shed.assertProblem(503, "overloaded");
        assertThat(shed.header("Retry-After")).isEqualTo("1");
        assertThat(late.send(request("GET", HOME, "")).read().status()).isEqualTo(200);

        // Clients that hang up give their slots back.
        stuck.forEach(Wire::close);
        FANOUT.answers(reply(201, "{}"));
        assertThat(post().status()).isEqualTo(201);
    }

    @Test
    void kvCallsLeaveHalfOfTheirServiceToTheFeed() {
        KV.answers(KV.hang());
        List<Wire> stuck = IntStream.range(0, SLOTS / 2)
                .mapToObj(n -> connect().send(request("GET", "/v1/kv/tables/t" + n, "")))
                .toList();
        await().until(() ->
                KV.seen.stream().map(FakeService.Seen::target).distinct().count() == stuck.size());

        connect().send(request("GET", "/v1/kv/tables/late", "")).read().assertProblem(503, "overloaded");

        assertThat(KV.seen).noneMatch(seen -> seen.target().endsWith("late"));
    }
}
