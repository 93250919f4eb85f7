package dev.roost.system.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.support.Api;
import dev.roost.system.support.Request;
import dev.roost.system.support.Service;
import dev.roost.system.support.SharedStack;
import dev.roost.system.support.Stack;
import dev.roost.system.support.TcpProxy;
import dev.roost.system.support.Users;
import dev.roost.system.support.Wait;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JobsIT {
    private final Stack stack = SharedStack.get();
    private final Api api = stack.api();

    @AfterEach
    void heal() {
        stack.proxies(Service.KV).forEach(TcpProxy::heal);
        stack.awaitReady();
    }

    @Test
    void aFailingJobIsListedAndRetriedOnDemand() {
        String reader = Users.fresh("reader");
        String author = Users.fresh("author");
        api.follow(reader, author);
        api.awaitIdle();
        stack.proxies(Service.KV).forEach(TcpProxy::refuse);
        String tweet = api.send(Request.post(author, "hello")).expect(202).field("id");
        // Draws out its backoff, so that only the command can end it. A job that a worker holds is due later than this.
        String postpone = """
                update deliveries set due_at = now() + interval '1 day'
                where author = ? and error is not null and due_at < now() + interval '2 seconds'""";
        Wait.until("the job has failed", () -> stack.sql(postpone, author) == 1);
        heal();

        assertThat(stack.roost("jobs").expect(0).out()).contains(tweet, author, "KV store");
        assertThat(api.status().required("failing_jobs").intValue()).isOne();
        Wait.until("the tweet is pulled meanwhile", () -> api.all(reader, "home"), List.of(tweet)::equals);

        stack.roost("jobs", "retry").expect(0);

        api.awaitIdle();
        assertThat(api.get("/v1/admin/jobs").json().required("items")).isEmpty();
        assertThat(api.all(reader, "home")).containsExactly(tweet);
    }
}
