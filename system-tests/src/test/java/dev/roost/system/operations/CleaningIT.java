package dev.roost.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.f4b6a3.ulid.UlidCreator;
import dev.roost.system.support.Api;
import dev.roost.system.support.Request;
import dev.roost.system.support.SharedStack;
import dev.roost.system.support.Stack;
import dev.roost.system.support.Users;
import dev.roost.system.support.Wait;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CleaningIT {
    private final Stack stack = SharedStack.get();
    private final Api api = stack.api();

    @Test
    void oldRecordsPublishedEntriesFinishedJobsAndAbandonedImportsAreCleared() {
        String user = Users.fresh("user");
        api.follow(Users.fresh("follower"), user);
        Request post = Request.post(user, "hello");
        String first = api.write(post.key("old")).expect(201).field("id");
        String second = api.write(post.key("recent")).expect(201).field("id");
        String abandoned = "/v1/imports/" + UlidCreator.getUlid();
        api.send(Request.of("PUT", abandoned + "/chunks/0")
                        .json(Map.of("kind", "follows", "rows", List.of(user + " anyone"))))
                .expect(204);
        String age = "update idempotency set created_at = created_at - ?::interval where actor = ? and key = ?";

        assertThat(stack.sql(age, "23 hours 50 minutes", user, "recent")).isOne();
        assertThat(stack.sql(age, "24 hours", user, "old")).isOne();
        assertThat(stack.sql("update imports set due_at = due_at - interval '30 days'"))
                .isPositive();

        awaitCount(1, "select count(*) from idempotency where actor = ?", user);
        awaitCount(0, "select count(*) from deliveries");
        awaitCount(0, "select count(*) from imports");
        awaitCount(0, "select count(*) from import_chunks");
        awaitCount(1, "select count(*) from change_log");
        api.get(abandoned).problem(404);
        assertThat(api.write(post.key("recent")).field("id")).isEqualTo(second);
        String third = api.write(post.key("old")).expect(201).field("id");
        assertThat(api.all(user, "tweets")).containsExactly(third, second, first);
    }

    private void awaitCount(long expected, String query, String... parameters) {
        Wait.until(query, () -> stack.sql(query, parameters), count -> count == expected);
    }
}
