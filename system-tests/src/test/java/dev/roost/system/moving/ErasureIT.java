package dev.roost.system.moving;

import static dev.roost.system.moving.Mover.row;
import static dev.roost.system.moving.Mover.tweet;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.f4b6a3.ulid.UlidCreator;
import dev.roost.system.support.Api;
import dev.roost.system.support.Reply;
import dev.roost.system.support.Request;
import dev.roost.system.support.SharedStack;
import dev.roost.system.support.Stack;
import dev.roost.system.support.Users;
import dev.roost.system.support.Wait;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class ErasureIT {
    private final Stack stack = SharedStack.get();
    private final Api api = stack.api();
    private final String ann = Users.fresh("ann");
    private final String bob = Users.fresh("bob");
    private final String cy = Users.fresh("cy");
    private final String secret = "secret" + UlidCreator.getUlid();
    private final Request erase = Request.of("DELETE", Request.user(ann)).key("erase");
    private final Mover mover;

    ErasureIT(@TempDir Path folder) {
        mover = new Mover(stack, folder);
    }

    @Test
    void noneOfTheUsersTextIsLeftInEitherStoreAndOthersCountsAreCorrected() throws SQLException {
        api.follow(bob, ann);
        api.follow(ann, bob);
        api.apply(Request.mute(cy, ann));
        api.apply(Request.block(ann, Users.fresh("foe")));
        api.write(Request.profile(ann, Map.of("bio", secret)));
        Request post = Request.post(ann, "")
                .json(row("text", secret, "data", row("a", secret), "external_id", secret, "mentions", List.of(bob)))
                .key("post");
        String anns = api.write(post).expect(201).field("id");
        api.write(Request.edit(ann, anns, Map.of("text", secret + " again"))).expect(200);
        api.delete(
                ann,
                api.write(Request.post(ann, "").json(row("text", "x", "external_id", "x" + secret)))
                        .field("id"));
        String bobs = api.post(bob, "hello");
        api.write(Request.reply(ann, secret, bobs)).expect(201);
        api.apply(Request.like(ann, bobs));
        api.retweet(ann, bobs);
        api.apply(Request.like(bob, anns));
        Request retweet = Request.retweet(bob, anns).key("retweet");
        api.write(retweet).expect(200);
        String answer = api.reply(cy, anns);
        api.send(Request.of("PUT", "/v1/imports/" + UlidCreator.getUlid() + "/chunks/0")
                        .json(row(
                                "kind",
                                "tweets",
                                "lines",
                                List.of(1),
                                "rows",
                                List.of(JsonMapper.shared()
                                        .writeValueAsString(tweet(ann, secret, "2020-01-01T00:00:00Z"))))))
                .expect(204);
        Search search = new Search(stack, secret);
        assertThat(search.inLedger()).contains("tweets", "profiles", "idempotency", "import_rows");
        assertThat(search.inFeed()).isNotEmpty();

        api.write(erase).expect(204);
        awaitErased();

        assertThat(search.inLedger()).isEmpty();
        assertThat(search.inFeed()).isEmpty();
        assertThat(Stream.of("like_count", "retweet_count", "reply_count").map(api.tweet(bobs)::get))
                .allMatch(count -> count.intValue() == 0);
        assertThat(Stream.of("follower_count", "following_count").map(api.user(bob)::get))
                .allMatch(count -> count.intValue() == 0);
        assertThat(api.all(bob, "home")).containsExactly(bobs);
        assertThat(api.all(bob, "tweets")).containsExactly(bobs);
        assertThat(Stream.of(api.all(bob, "likes"), api.all(bob, "notifications"), api.all(cy, "mutes")))
                .allMatch(List::isEmpty);
        assertThat(api.get(Request.tweet(answer) + "/context")
                        .json()
                        .at("/ancestors/0/deleted")
                        .booleanValue())
                .isTrue();
        assertThat(api.send(post).expect(410).field("code")).isEqualTo("user_erased");
        api.send(retweet).problem(410);
        assertThat(events()).contains("user.erased " + ann);
        assertStartsEmpty(post.key("anew"));
    }

    private void assertStartsEmpty(Request post) {
        assertThat(api.user(ann).get("data").isNull()).isTrue();
        assertThat(Stream.of("home", "tweets", "likes", "followers", "following", "blocks", "notifications"))
                .allMatch(list -> api.all(ann, list).isEmpty());
        String anew = api.write(post).expect(201).field("id");
        assertThat(api.write(erase).expect(204).replayed()).isTrue();
        assertThat(api.all(ann, "tweets")).containsExactly(anew);
        assertThat(api.user(ann).get("tweet_count").intValue()).isOne();
    }

    @Test
    void aStagedImportBringsNoneOfTheirFollowsBack() {
        String staged = "/v1/imports/" + UlidCreator.getUlid();
        api.send(Request.of("PUT", staged + "/chunks/0")
                        .json(row(
                                "kind", "follows", "rows", List.of(ann + " " + bob, bob + " " + ann, bob + " " + cy))))
                .expect(204);

        api.write(erase).expect(204);
        awaitErased();
        api.send(Request.of("PUT", staged).json(row("chunks", 1))).expect(200);
        Wait.until("the import is done", () -> api.get(staged).field("state").equals("done"));

        assertThat(api.all(bob, "following")).containsExactly(cy);
        assertThat(api.all(ann, "following")).isEmpty();
    }

    /** An export that began earlier holds the user's text, and so holds the erasure open. */
    @Test
    void untilItIsDoneTheUserIsHiddenAndTakesNoWrites() {
        api.follow(bob, ann);
        Request post = Request.post(ann, secret).key("post");
        String anns = api.write(post).field("id");
        String export = "/v1/exports/" + UlidCreator.getUlid();
        api.send(Request.of("PUT", export)).expect(204);
        Wait.until("the copy is made", () -> api.get(export).field("state").equals("ready"));
        stack.sql("update exports set expires_at = now() + interval '1 hour' where expires_at > now()");

        api.write(erase).expect(204);

        api.get(Request.user(ann)).problem(404);
        api.get(Request.tweet(anns)).problem(404);
        assertThat(api.all(bob, "home")).isEmpty();
        api.send(post).problem(410);
        Stream.of(Request.post(ann, "more"), Request.follow(cy, ann), Request.like(cy, anns), Request.suspend(ann))
                .forEach(write -> api.send(write).problem(409));
        api.write(erase.key("again")).expect(204);
        assertThat(mover.load("tweets", List.of(tweet(ann, "old", "2020-01-01T00:00:00Z"))))
                .isEqualTo(Map.of("deleted", 1));
        assertThat(api.status().get("pending_erasures").intValue()).isPositive();
        awaitErased();
        assertThat(api.all(ann, "tweets")).isEmpty();
    }

    private void awaitErased() {
        Wait.until(
                "no export is left",
                () -> stack.sql("update exports set expires_at = now() where state <> 'copying'") == 0);
        mover.awaitErased(ann);
    }

    private List<String> events() {
        List<String> events = new ArrayList<>();
        for (Reply page = api.get("/v1/events?limit=200");
                !page.items().isEmpty();
                page = api.get("/v1/events?limit=200&after=" + page.field("newer"))) {
            page.items()
                    .forEach(item -> events.add(item.get("type").stringValue() + " "
                            + item.path("user").asString("")));
        }
        return events;
    }
}
