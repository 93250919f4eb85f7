package dev.roost.bench;

import dev.roost.bench.baselines.Samples;
import dev.roost.bench.load.Call;
import dev.roost.cli.Failure;
import dev.roost.common.ids.UserId;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The feed's part of {@link Wide}. In paths and rows, {@code #} stands for the size, so each size has users of its own.
 *
 * <pre>
 * star-#       has # followers, #/5 tweets, and one tweet with # likes, #/10 replies and #/10 retweets
 * collector-#  follows, blocks and mutes #/20 users each, and likes #/5 tweets
 * groupie-#    follows #/200 celebrities
 * noticed-#    has #/50 notifications
 * </pre>
 */
final class WideFeed {
    /** The followers that make a celebrity here. At the default, 500 celebrities would need five million follows. */
    static final int CELEBRITY = 20;

    private static final String STAR = "/v1/users/star-#";
    private static final String COLLECTOR = "/v1/users/collector-#";
    private static final String TEXT = "{\"text\":\"" + Samples.text(0) + "\"}";

    private static final Map<String, String> FLAT_READS = inOrder(
            "Home of a follower", "/v1/users/fan-#-0/home",
            "Home, following many celebrities", "/v1/users/groupie-#/home",
            "Home, with many followees, blocks and mutes", COLLECTOR + "/home",
            "Home, expanded", COLLECTOR + "/home?expand=users,viewer",
            "Home, polled", COLLECTOR + "/home?after=7ZZZZZZZZZZZZZZZZZZZZZZZZY",
            "Tweets", STAR + "/tweets",
            "Tweets, without replies and retweets", STAR + "/tweets?exclude=replies,retweets",
            "Tweet by external id", STAR + "/tweets?external_id=1",
            "Followers", STAR + "/followers",
            "Following", COLLECTOR + "/following",
            "Blocks", COLLECTOR + "/blocks",
            "Mutes", COLLECTOR + "/mutes",
            "Likes of a user", COLLECTOR + "/likes",
            "Notifications", "/v1/users/noticed-#/notifications",
            "Notifications of a type that has none", "/v1/users/noticed-#/notifications?types=mention",
            "Relationships", COLLECTOR + "/relationships?ids=star-#,fan-#-1",
            "User", STAR,
            "Users by id", "/v1/users?ids=star-#,collector-#",
            "Tweet with many likes", "/v1/tweets/@?expand=viewer&viewer=collector-#",
            "Tweets by id", "/v1/tweets?ids=@",
            "Likes of a tweet", "/v1/tweets/@/likes",
            "Retweets of a tweet", "/v1/tweets/@/retweets",
            "Context of a tweet", "/v1/tweets/@/context?limit=5");

    /** These have one input, so their two columns show the noise. */
    private static final List<String> SIZELESS = List.of(
            "/v1/events",
            "/v1/status",
            "/v1/admin/jobs",
            "/v1/admin/rebuild",
            "/v1/admin/rollout",
            "/v1/admin/overview",
            "/livez",
            "/readyz",
            "/status",
            "/openapi.json",
            "/docs");

    private static final List<String> QUICK_COMMANDS =
            List.of("status", "jobs", "post star-# Hello", "follow passerby star-#", "home collector-#");

    private static final Map<String, String> TOGGLES = inOrder(
            "Follow and unfollow a star", "/v1/users/visitor/following/star-#",
            "Follow and unfollow, with many followees", COLLECTOR + "/following/star-#",
            "Like and unlike", "/v1/users/visitor/likes/@",
            "Retweet and undo", "/v1/users/visitor/retweets/@",
            "Block and unblock", COLLECTOR + "/blocks/visitor",
            "Mute and unmute", COLLECTOR + "/mutes/visitor",
            "Suspend and restore", "/v1/users/noticed-#/suspension");

    private final Stack stack;
    private final Feed feed;
    private final Sweep sweep;

    /** By size, the id of the tweet with the likes, for which {@code @} stands. */
    private final Map<Integer, String> hits = new HashMap<>();

    private long rows;

    WideFeed(Stack stack, Feed feed, Sweep sweep) {
        this.stack = stack;
        this.feed = feed;
        this.sweep = sweep;
    }

    void load() {
        Instant start = Instant.now().minus(Duration.ofDays(30));
        for (int size : sweep.sizes()) {
            int celebrities = Math.max(1, size / 200);
            load(
                    "follows",
                    size,
                    "follower,followee",
                    Stream.of(
                            rows(size, n -> "fan-#-" + n + ",star-#"),
                            rows(size / 20, n -> "collector-#,fan-#-" + n),
                            rows(celebrities, n -> "groupie-#,celebrity-#-" + n),
                            rows(
                                    celebrities * CELEBRITY,
                                    n -> "extra-#-" + n % CELEBRITY + ",celebrity-#-" + n / CELEBRITY)));
            load(
                    "tweets",
                    size,
                    "author,external_id,created_at,text,reply_to_author,reply_to_external_id,retweet_of_author,retweet_of_external_id",
                    Stream.of(
                            rows(size / 5, n -> "star-#," + n + "," + start.plusSeconds(n) + ",Tweet " + n + ",,,,"),
                            rows(
                                    size / 10,
                                    n -> "fan-#-" + n + ",own," + start.plusSeconds(size + (long) n) + ",Tweet " + n
                                            + ",,,,"),
                            rows(
                                    size / 10,
                                    n -> "fan-#-" + n + ",reply," + start.plusSeconds(n + 1L) + ",Reply " + n
                                            + ",star-#,0,,"),
                            rows(
                                    size / 10,
                                    n -> "fan-#-" + n + ",retweet," + start.plusSeconds(n + 1L) + ",,,,star-#,0")));
            load(
                    "likes",
                    size,
                    "user,author,external_id",
                    Stream.of(
                            rows(size, n -> "fan-#-" + n + ",star-#,0"),
                            rows(size / 5, n -> "collector-#,star-#," + n)));
            load("blocks", size, "blocker,blocked", Stream.of(rows(size / 20, n -> "collector-#,pest-#-" + n)));
            load("mutes", size, "muter,muted", Stream.of(rows(size / 20, n -> "collector-#,bore-#-" + n)));
            load(
                    "users",
                    size,
                    "id,data",
                    Stream.of(rows(size / 10, n -> "fan-#-" + n + ",\"{\"\"name\"\":\"\"Fan " + n + "\"\"}\"")));
            hits.put(
                    size,
                    sweep.ask(Call.get(path(STAR + "/tweets?external_id=0", size)))
                            .at("/items/0/id")
                            .asString());
            sweep.fill(
                    Math.max(20, 2 * celebrities),
                    n -> Call.of("POST", path("/v1/users/celebrity-#-" + n % celebrities + "/tweets", size), TEXT));
            sweep.fill(size / 50, n -> Call.of("PUT", path("/v1/users/fan-#-" + n + "/following/noticed-#", size)));
            feed.awaitDeliveries();
            if (sweep.isSmall(size)) {
                wholeStackCommands(size);
            }
        }
    }

    private void load(String kind, int size, String header, Stream<List<String>> parts) {
        List<String> lines = Stream.concat(
                        Stream.of(header), parts.flatMap(List::stream).map(line -> path(line, size)))
                .toList();
        rows += lines.size() - 1;
        sweep.once(
                "roost import " + kind,
                size,
                lines.size() - 1L,
                () -> stack.roost(
                        "import",
                        kind,
                        Files.write(stack.file(kind + ".csv"), lines).toString()));
    }

    void reads() {
        FLAT_READS.forEach((name, path) -> sweep.flat(name, get(path)));
        sweep.flat(
                "Home of a reader who has not read before",
                size -> n -> Call.get(path("/v1/users/fan-#-" + n % size + "/home", size)));
        sweep.flat("Home, half way down", deep("/v1/users/fan-#-0/home", 10));
        sweep.flat("Home with many followees, half way down", deep(COLLECTOR + "/home", 40));
        sweep.flat("Tweets, half way down", deep(STAR + "/tweets", 10));
        sweep.flat("Followers, half way down", deep(STAR + "/followers", 2));
        sweep.flat("Likes of a tweet, half way down", deep("/v1/tweets/@/likes", 2));
        sweep.growing(
                "Home, 2 or 200 entries",
                size -> get("/v1/users/fan-#-0/home?limit=" + (sweep.isSmall(size) ? 2 : 200))
                        .prepare(size));
        sweep.growing("The ledger's own join", get("/v1/admin/ledger/users/collector-#/home"));
        SIZELESS.forEach(path -> sweep.growing("GET " + path, get(path)));
    }

    void writes() {
        TOGGLES.forEach((name, path) ->
                sweep.flat(name, size -> n -> Call.of(n % 2 == 0 ? "PUT" : "DELETE", path(path, size))));
        sweep.flat("Post to many followers", size -> n -> Call.of("POST", path(STAR + "/tweets", size), TEXT));
        sweep.flat(
                "Reply in a long thread",
                size -> n -> Call.of(
                        "POST", "/v1/users/visitor/tweets", path("{\"text\":\"Yes\",\"reply_to\":\"@\"}", size)));
        sweep.flat(
                "Edit a tweet with many likes",
                size -> n -> Call.of("PATCH", path(STAR + "/tweets/@", size), "{\"text\":\"Edit " + n + "\"}"));
        sweep.flat("Delete a tweet", size -> {
            List<String> ids = sweep.ask(Call.get(path(STAR + "/tweets?limit=200", size)))
                    .required("items")
                    .valueStream()
                    .map(tweet -> tweet.required("id").asString())
                    .filter(id -> !id.equals(hits.get(size)))
                    .toList();
            return n -> Call.of("DELETE", path(STAR + "/tweets/" + ids.get((int) (n % ids.size())), size));
        });
        sweep.flat("Stream ticket", size -> n -> Call.of("POST", path(COLLECTOR + "/home/stream/tickets", size)));
        sweep.flat("Change a profile", size -> n -> Call.of("PUT", path(STAR, size), "{\"data\":{\"n\":" + n + "}}"));
        sweep.growing(
                "Post, with 80 or 8,000 bytes of data",
                size -> n -> Call.of(
                        "POST",
                        "/v1/users/visitor/tweets",
                        "{\"text\":\"\",\"data\":{\"d\":\"" + "x".repeat(sweep.isSmall(size) ? 80 : 8000) + "\"}}"));
    }

    /** Last, since a rebuild empties every cache, and erasure takes the data away. */
    void upkeep() {
        wholeStackCommands(sweep.sizes().get(1));
        sweep.flat("After the rebuild: home, many celebrities", get("/v1/users/groupie-#/home"));
        sweep.flat("After the rebuild: home, many followees", get(COLLECTOR + "/home"));
        for (int size : sweep.sizes()) {
            command("roost rebuild --user", size, 0, () -> stack.roost("rebuild", path("--user=collector-#", size)));
            command("Erase the star", size, 0, () -> {
                sweep.status(Call.of("DELETE", path(STAR, size)));
                while (sweep.status(Call.of("PUT", path(STAR, size), "{\"data\":{}}")) == 409) {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
                }
                if (feed.followerCount(new UserId("star-" + size)) != 0) {
                    throw new Failure("the star still has followers");
                }
            });
        }
    }

    private void wholeStackCommands(int size) {
        for (String line : QUICK_COMMANDS) {
            String[] words = path(line, size).split(" ");
            command("roost " + words[0], size, 0, () -> stack.roost(words));
        }
        command("roost verify, 100 timelines", size, 0, () -> {
            if (!stack.roost("verify", "--sample=100").required("differences").isEmpty()) {
                throw new Failure("some timelines differ");
            }
        });
        String archive = stack.file("archive-" + size).toString();
        command("roost export", size, rows, () -> stack.roost("export", archive));
        command("roost export, imported again", size, rows, () -> stack.roost("import", "archive", archive));
        command("roost rebuild", size, rows, () -> stack.roost("rebuild"));
    }

    private void command(String name, int size, long count, Sweep.Task task) {
        if (sweep.wants(name)) {
            sweep.once(name, size, count, task);
        }
    }

    private Sweep.Job get(String path) {
        return size -> n -> Call.get(path(path, size));
    }

    /** The page that lies {@code size / share} entries down. */
    private Sweep.Job deep(String list, int share) {
        return size -> {
            String before = "";
            for (int left = size / share; left > 0; left -= 200) {
                before = "&before="
                        + sweep.ask(Call.get(path(list + "?limit=" + Math.min(200, left) + before, size)))
                                .required("older")
                                .asString();
            }
            return get(list + "?limit=20" + before).prepare(size);
        };
    }

    private String path(String pattern, int size) {
        return pattern.replace("#", Integer.toString(size)).replace("@", hits.getOrDefault(size, ""));
    }

    private static List<String> rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).toList();
    }

    private static Map<String, String> inOrder(String... pairs) {
        Map<String, String> map = new LinkedHashMap<>();
        IntStream.range(0, pairs.length / 2).forEach(n -> map.put(pairs[2 * n], pairs[2 * n + 1]));
        return map;
    }
}
