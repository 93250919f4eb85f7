package dev.roost.system.faults;

import dev.roost.system.faults.items.Table;
import dev.roost.system.support.Api;
import dev.roost.system.support.Parallel;
import dev.roost.system.support.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a flood sends. Every reply has a body. */
enum FloodMix {
    /** Nine home pages to a post. They cost so little that all of a flood's connections may be served from the queue. */
    FEED(200, 201) {
        @Override
        List<Request> prepare(Cluster cluster) {
            Api api = cluster.stack().api();
            Parallel.times(FOLLOWEES, step -> {
                IntStream.range(0, USERS).forEach(n -> api.follow(user(n), user(n + step + 1)));
                return step;
            });
            return IntStream.range(0, USERS * 10)
                    .mapToObj(n -> n < USERS
                            ? Request.post(user(n), "hello")
                            : Request.of("GET", Request.user(user(n)) + "/home"))
                    .toList();
        }
    },
    /** Linearizable puts that move their items in a global index. Five times their peak can be sent. */
    ITEMS(200, 503) {
        @Override
        List<Request> prepare(Cluster cluster) {
            try (Table table = cluster.newTable("flood", 1)) {
                table.index("place");
            }
            return IntStream.range(0, KEYS * 2)
                    .mapToObj(n -> Request.of("PUT", "/v1/kv/tables/flood/items/" + n % KEYS)
                            .json(Map.of("place", "p" + n)))
                    .toList();
        }
    };

    private static final int USERS = 100;
    private static final int FOLLOWEES = 10;
    private static final int KEYS = 5_000;

    /** The statuses that the flood must meet. */
    final List<Integer> replies;

    FloodMix(Integer... replies) {
        this.replies = List.of(replies);
    }

    /** Makes the follows or the table that the requests need, and returns the requests. */
    abstract List<Request> prepare(Cluster cluster);

    private static String user(int number) {
        return "flood" + number % USERS;
    }
}
