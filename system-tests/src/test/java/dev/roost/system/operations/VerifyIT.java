package dev.roost.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.support.Api;
import dev.roost.system.support.Command;
import dev.roost.system.support.Parallel;
import dev.roost.system.support.Request;
import dev.roost.system.support.SharedStack;
import dev.roost.system.support.Stack;
import dev.roost.system.support.Users;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VerifyIT {
    private final Stack stack = SharedStack.get();
    private final Api api = stack.api();
    private final KvStore store = new KvStore(stack);
    private final String reader = Users.fresh("reader|r");
    private final String author = Users.fresh("author");

    @Test
    void aSoundSystemHasNoDifference() {
        postThreeToAFollower(reader);

        assertThat(stack.roost("verify", "--sample", "50", "--user", reader)
                        .expect(0)
                        .out())
                .contains("no difference");
    }

    @Test
    void theJoinFindsTheNewestEntriesAmongMoreAuthorsThanAPageHolds() {
        List<String> shown = new ArrayList<>();
        String strangers = api.post(Users.fresh("stranger"), "followed by nobody");
        List<String> authors = Users.fresh("author", 150);
        Parallel.each(authors, each -> api.follow(reader, each));
        authors.subList(0, 50).forEach(each -> shown.add(0, api.post(each, "shown")));
        Parallel.map(authors.subList(50, 100), each -> api.reply(each, strangers));
        Parallel.map(authors.subList(100, 150), each -> api.post(each, "muted"));
        Parallel.each(authors.subList(100, 150), each -> api.apply(Request.mute(reader, each)));

        assertThat(api.get(Request.user(reader).replace("/v1", "/v1/admin/ledger") + "/home?limit=3")
                        .json()
                        .required("items")
                        .findValuesAsString("id"))
                .isEqualTo(shown.subList(0, 3));
    }

    @Test
    void damagedTimelinesAreFoundAndRepairedOneAtATime() {
        String other = Users.fresh("reader");
        api.follow(other, author);
        List<String> tweets = postThreeToAFollower(reader);
        String generation = api.status().required("generation").stringValue();
        store.losePushedRow(reader, tweets.get(1));
        store.loseFollowees(other);

        assertThat(verifyBoth(other).expect(1).out()).contains(reader, other, tweets.get(1));

        stack.roost("rebuild", "--user", reader).expect(0);
        assertThat(stack.apis())
                .allSatisfy(each -> assertThat(each.all(reader, "home")).isEqualTo(tweets));
        stack.roost("rebuild", "--user", other).expect(0);
        assertThat(stack.apis())
                .allSatisfy(each -> assertThat(each.all(other, "home")).isEqualTo(tweets));
        verifyBoth(other).expect(0);
        assertThat(api.status().required("generation").stringValue()).isEqualTo(generation);
    }

    private Command.Result verifyBoth(String other) {
        return stack.roost("verify", "--user", reader, "--user", other);
    }

    /** Returns them newest first, once they are pushed. */
    private List<String> postThreeToAFollower(String follower) {
        api.follow(follower, author);
        List<String> tweets = new ArrayList<>();
        IntStream.range(0, 3).forEach(n -> tweets.add(0, api.post(author, "tweet " + n)));
        api.awaitIdle();
        return tweets;
    }
}
