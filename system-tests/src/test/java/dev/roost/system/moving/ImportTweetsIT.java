package dev.roost.system.moving;

import static dev.roost.system.moving.Mover.named;
import static dev.roost.system.moving.Mover.row;
import static dev.roost.system.moving.Mover.tweet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.support.Api;
import dev.roost.system.support.Command;
import dev.roost.system.support.Request;
import dev.roost.system.support.SharedStack;
import dev.roost.system.support.Stack;
import dev.roost.system.support.Users;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ImportTweetsIT {
    private static final Instant THEN = Instant.parse("2019-03-01T12:00:00Z");

    private final Stack stack = SharedStack.get();
    private final Api api = stack.api();
    private final String ann = Users.fresh("ann");
    private final String bob = Users.fresh("bob");
    private final String reader = Users.fresh("reader");
    private final Mover mover;

    ImportTweetsIT(@TempDir Path folder) {
        mover = new Mover(stack, folder);
    }

    @Test
    void historyShowsAtOnceInEveryListWhateverTheOrderOfTheFile() {
        api.follow(reader, ann);
        api.follow(reader, bob);
        Instant beforeLive =
                Instant.parse(api.tweet(api.post(ann, "live")).get("created_at").stringValue());
        api.awaitIdle();
        stack.apis().forEach(each -> assertThat(each.all(reader, "home")).hasSize(1));
        List<?> file = List.of(
                tweet(ann, "early", THEN.minusSeconds(60), "reply_to", named(bob, "answer")),
                tweet(bob, "again", THEN.plusSeconds(200_000), "retweet_of", named(ann, "root")),
                tweet(bob, "answer", THEN, "reply_to", named(ann, "root")),
                tweet(bob, "recent", beforeLive.minusMillis(1)),
                tweet(
                        ann,
                        "root",
                        THEN,
                        "data",
                        row("a", List.of(1)),
                        "mentions",
                        List.of(bob),
                        "edited_at",
                        "1600000000"),
                row("author", bob, "created_at", "Wed Oct 10 20:19:24 +0000 2018", "text", "nameless \uD83D\uDC26"),
                row("author", bob, "created_at", "1539202764", "text", "nameless \uD83D\uDC26"));

        assertThat(mover.load("tweets", file)).isEqualTo(Map.of("imported", 6, "duplicates", 1));

        assertThat(mover.texts(reader, "home"))
                .containsExactly("live", "recent", "RT root", "early", "answer", "root", "nameless \uD83D\uDC26");
        assertThat(mover.texts(ann, "tweets")).containsExactly("live", "early", "root");
        JsonNode root = mover.find(ann, "root");
        assertThat(Stream.of("created_at", "edited_at", "data", "mentions", "reply_count", "retweet_count")
                        .map(field -> root.get(field).toString().replace("\"", "")))
                .containsExactly(
                        "2019-03-01T12:00:00.000Z", "2020-09-13T12:26:40.000Z", "{a:[1]}", "[" + bob + "]", "1", "1");
        assertThat(api.get(Request.tweet(mover.idOf(ann, "root")) + "/context").ids())
                .containsExactly(mover.idOf(bob, "answer"), mover.idOf(ann, "early"));
        assertThat(api.user(bob).get("tweet_count").intValue()).isEqualTo(3);
        assertThat(api.all(bob, "notifications")).hasSize(1);

        api.delete(bob, api.all(bob, "tweets").get(3));
        api.delete(bob, mover.idOf(bob, "recent"));
        List<JsonNode> home = mover.all(Request.user(reader) + "/home");
        assertThat(mover.load("tweets", file)).isEqualTo(Map.of("duplicates", 7));
        assertThat(mover.all(Request.user(reader) + "/home")).isEqualTo(home).hasSize(5);
    }

    @Test
    void liveWritesWinOverTheFileAndBlocksHold() {
        String live = api.write(Request.post(ann, "").json(row("text", "as posted", "external_id", "1")))
                .field("id");
        String gone = api.write(Request.post(ann, "").json(row("text", "gone", "external_id", "2")))
                .field("id");
        JsonNode nameless = api.tweet(api.post(ann, "nameless"));
        api.delete(ann, gone);
        api.apply(Request.block(ann, bob));

        assertThat(mover.load(
                        "tweets",
                        List.of(
                                tweet(ann, "1", THEN),
                                tweet(ann, "2", THEN),
                                row("author", ann, "created_at", nameless.get("created_at"), "text", "nameless"),
                                tweet(bob, "3", THEN, "reply_to", named(ann, "1")),
                                tweet(bob, "4", THEN, "retweet_of", named(ann, "1")),
                                tweet(reader, "5", THEN, "retweet_of", named(ann, "2")),
                                tweet(reader, "6", THEN, "reply_to", named(ann, "1")),
                                tweet(reader, "7", THEN, "deleted_at", "2020-01-01"))))
                .isEqualTo(Map.of("imported", 2, "duplicates", 3, "blocked", 2, "deleted", 1));
        assertThat(mover.load("follows", List.of("follower,followee", bob + "," + ann)))
                .isEqualTo(Map.of("blocked", 1));

        assertThat(mover.texts(ann, "tweets")).containsExactly("nameless", "as posted");
        assertThat(mover.texts(bob, "tweets")).isEmpty();
        assertThat(mover.texts(reader, "tweets")).containsExactly("6");
        assertThat(api.get(Request.tweet(live) + "/context").ids()).containsExactly(mover.idOf(reader, "6"));
    }

    /** With 600 rows between them, a reply and the one below it are applied in different chunks. */
    @ParameterizedTest
    @ValueSource(ints = {0, 600})
    void repliesBelowOneThatABlockKeepsOutAreImported(int between) {
        api.apply(Request.block(ann, bob));
        List<Object> file = new ArrayList<>(List.of(
                tweet(ann, "root", THEN),
                tweet(bob, "barred", THEN.plusSeconds(1), "reply_to", named(ann, "root")),
                tweet(reader, "below", THEN.plusSeconds(3), "reply_to", named(bob, "barred")),
                tweet(reader, "echo", THEN.plusSeconds(3), "retweet_of", named(bob, "barred"))));
        for (int i = 0; i < between; i++) {
            file.add(tweet(ann, "aside" + i, THEN.plusSeconds(2), "reply_to", named(ann, "root")));
        }

        assertThat(mover.load("tweets", file)).isEqualTo(Map.of("imported", 2 + between, "blocked", 1, "deleted", 1));

        assertThat(mover.texts(bob, "tweets")).isEmpty();
        assertThat(mover.texts(reader, "tweets")).containsExactly("below");
        assertThat(mover.find(ann, "root").get("reply_count").intValue()).isEqualTo(between);
        assertThat(mover.load("tweets", file)).isEqualTo(Map.of("duplicates", 3 + between, "deleted", 1));
    }

    @Test
    void aLivePostWithoutTextIsKnownByItsData() {
        String live = api.write(Request.post(ann, "").json(row("text", "", "data", row("photo", 1, "alt", "\"e12345"))))
                .field("id");
        JsonNode time = api.tweet(live).get("created_at");

        assertThat(mover.load(
                        "tweets",
                        List.of(
                                row("author", ann, "created_at", time, "data", row("alt", "\"e12345", "photo", 1)),
                                row("author", ann, "created_at", time, "data", row("photo", 2, "alt", "\"e12345")))))
                .isEqualTo(Map.of("imported", 1, "duplicates", 1));

        assertThat(api.all(ann, "tweets")).hasSize(2).contains(live);
    }

    @Test
    void whatWasPostedLiveAndTakenBackIsNotRevived() {
        String original = api.write(Request.post(bob, "").json(row("text", "original", "external_id", "1")))
                .field("id");
        api.delete(reader, api.write(Request.retweet(reader, original)).field("id"));
        String regretted = api.post(ann, "regretted");
        JsonNode time = api.tweet(regretted).get("created_at");
        api.delete(ann, regretted);

        assertThat(mover.load(
                        "tweets",
                        List.of(
                                row("author", ann, "created_at", time, "text", "regretted"),
                                tweet(reader, "2", THEN, "retweet_of", named(bob, "1")))))
                .isEqualTo(Map.of("duplicates", 2));

        assertThat(Stream.of(ann, reader))
                .allMatch(user -> api.all(user, "tweets").isEmpty());
    }

    @Test
    void badRowsAreNamedByLineAndNothingIsImported() {
        List<Object> orphans = List.of(
                tweet(ann, "fine", THEN),
                tweet(ann, "answer", THEN.plusSeconds(1), "reply_to", named(bob, "nowhere")),
                tweet(ann, "echo", THEN, "retweet_of", named(bob, "nowhere")));
        List<Object> file = new ArrayList<>(orphans);
        file.add(tweet(ann, "long", THEN, "text", "x".repeat(281)));
        file.add(tweet(ann, "hen", THEN, "reply_to", named(ann, "egg")));
        file.add(tweet(ann, "egg", THEN, "reply_to", named(ann, "hen")));
        file.add(tweet(ann, "when", "01/02/2019 10:00 UTC"));

        Command.Result dryRun = mover.run("tweets", file, "--dry-run").expect(1);
        Command.Result refused = mover.run("tweets", orphans).expect(1);

        assertThat(dryRun.err().lines().filter(line -> line.startsWith("line ")).map(line -> line.split(":")[0]))
                .containsExactlyInAnyOrder("line 2", "line 3", "line 4", "line 5", "line 6", "line 7");
        assertThat(dryRun.out()).isEqualTo("{\"rows\":1,\"bad_rows\":6}");
        assertThat(refused.err()).contains("line 2", "--orphans");
        assertThat(mover.load("tweets", orphans, "--orphans=detach")).isEqualTo(Map.of("imported", 2, "orphans", 1));
        assertThat(mover.texts(ann, "tweets")).containsExactly("answer", "fine");
    }

    @Test
    void likesProfilesBlocksAndMutesComeIn() {
        for (String name : List.of("a", "b", "c")) {
            api.write(Request.post(ann, "").json(row("text", name, "external_id", name)));
        }
        api.apply(Request.like(reader, mover.idOf(ann, "a")));
        api.write(Request.profile(ann, Map.of("name", "Ann, now")));
        api.follow(reader, ann);
        api.follow(ann, bob);
        String spammer = Users.fresh("spammer");

        assertThat(mover.load(
                        "likes",
                        Stream.of("c,2019-01-01", "b,2020-01-01", "a,2018-01-01", "nowhere,2018-01-01", "")
                                .map(like -> like.isEmpty()
                                        ? "user,author,external_id,created_at"
                                        : reader + "," + ann + "," + like)
                                .sorted(Comparator.reverseOrder())
                                .toList(),
                        "--time-zone=UTC",
                        "--orphans=skip"))
                .isEqualTo(Map.of("imported", 2, "duplicates", 1, "orphans", 1));
        assertThat(mover.load(
                        "users",
                        List.of("id;name;suspended", ann + ";Ann;f", bob + ";Bob;f", spammer + ";;t"),
                        "--data-columns=name"))
                .isEqualTo(Map.of("imported", 2, "duplicates", 1));
        assertThat(mover.load("blocks", List.of(row("blocked", ann, "blocker", bob))))
                .isEqualTo(Map.of("imported", 1));
        assertThat(mover.load("mutes", List.of("muter muted", reader + " " + ann)))
                .isEqualTo(Map.of("imported", 1));

        assertThat(mover.texts(reader, "likes")).containsExactly("a", "b", "c");
        assertThat(mover.find(ann, "b").get("like_count").intValue()).isOne();
        assertThat(Stream.of(ann, bob)
                        .map(user -> api.user(user).at("/data/name").stringValue()))
                .containsExactly("Ann, now", "Bob");
        api.get(Request.user(spammer)).problem(404);
        assertThat(api.all(bob, "blocks")).containsExactly(ann);
        assertThat(api.all(ann, "following")).isEmpty();
        assertThat(api.all(reader, "home")).isEmpty();
    }
}
