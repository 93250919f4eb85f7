package dev.roost.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.embedded.Ports;
import dev.roost.system.support.Api;
import dev.roost.system.support.Instance;
import dev.roost.system.support.Service;
import dev.roost.system.support.Stack;
import dev.roost.system.support.TcpProxy;
import dev.roost.system.support.Users;
import dev.roost.system.support.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class WorkerHandoverIT {
    private static final int FOLLOWERS = 300;

    @Test
    void aWorkerHandsBackItsLeasesOnSigterm() {
        try (Stack stack = Stack.builder()
                        .set("ROOST_WORKERS_ENABLED", "false")
                        .set("ROOST_DELIVERY_CHUNK", "2")
                        .set("ROOST_LEASE", "1h")
                        .start();
                TcpProxy slow = new TcpProxy(
                        Ports.LOOPBACK, stack.instances(Service.KV).get(0).port())) {
            Api api = stack.api();
            List<String> followers = Users.fresh("follower", FOLLOWERS);
            followers.forEach(follower -> api.follow(follower, "author"));
            String tweet = api.post("author", "hello");
            slow.delay(Duration.ofMillis(200));
            Instance worker = stack.add(
                    Service.FANOUT,
                    Map.of("ROOST_WORKERS_ENABLED", "true", "ROOST_KV_URLS", "http://" + slow.address()));
            Wait.until("the fan-out has begun", () -> pending(api) < FOLLOWERS);

            worker.stop();

            assertThat(pending(api)).isPositive();
            worker.restart(Map.of("ROOST_KV_URLS", stack.setting("ROOST_KV_URLS")));
            api.awaitIdle();
            assertThat(followers)
                    .allSatisfy(
                            follower -> assertThat(api.all(follower, "home")).containsExactly(tweet));
        }
    }

    private static long pending(Api api) {
        return api.status().required("pending_deliveries").longValue();
    }
}
