package dev.roost.bench;

import dev.roost.cli.client.Api;
import dev.roost.cli.stack.LocalStack;
import dev.roost.common.http.Client;
import dev.roost.common.http.Client.Request;
import dev.roost.common.http.Codecs;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.retry.Backoff;
import dev.roost.common.retry.Deadline;
import dev.roost.common.retry.Instances;
import dev.roost.common.retry.RetryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that benchmarks time. None is retried, so that an error shows in the figures. */
final class Feed implements AutoCloseable {
    private static final Duration DEADLINE = Duration.ofMinutes(1);
    private static final Duration DELIVERY = Duration.ofMinutes(30);

    private final Client client;
    private final Api patient;

    record Tweet(EventId id) {}

    record Page(List<Tweet> items, @Nullable String older) {}

    record User(long followerCount) {}

    record Status(long pendingDeliveries) {}

    Feed(LocalStack stack) {
        patient = new Api(stack.url().toString(), stack.apiKey());
        client = new Client(
                new Instances("Roost", () -> List.of(stack.url())),
                new RetryPolicy(Backoff.DEFAULT, 0),
                Map.of("Authorization", "Bearer " + stack.apiKey()));
    }

    Tweet post(UserId author, String text) {
        return call(Request.json("POST", path(author, "tweets"), Map.of("text", text)), Tweet.class);
    }

    void delete(UserId author, EventId tweet) {
        send(Request.of("DELETE", path(author, "tweets/" + tweet)));
    }

    void follow(UserId follower, UserId followee) {
        send(Request.of("PUT", path(follower, "following/" + Api.encode(followee))));
    }

    List<Tweet> home(UserId reader) {
        return page(reader, "home", null).items();
    }

    Page page(UserId user, String list, @Nullable String before) {
        return call(
                Request.of("GET", path(user, before == null ? list : list + "?before=" + Api.encode(before))),
                Page.class);
    }

    long followerCount(UserId user) {
        return call(Request.of("GET", Api.user(user)), User.class).followerCount();
    }

    /** Returns how many deliveries are still pending: 0, unless they took too long. */
    long awaitDeliveries() {
        Deadline deadline = Deadline.after(DELIVERY);
        return patient.poll("/v1/status", Status.class, now -> now.pendingDeliveries() == 0 || deadline.hasPassed())
                .pendingDeliveries();
    }

    private <T> T call(Request request, Class<T> reply) {
        return Codecs.REPLIES.readValue(send(request), reply);
    }

    private byte[] send(Request request) {
        return client.send(request, Deadline.after(DEADLINE));
    }

    private static String path(UserId user, String list) {
        return Api.user(user) + "/" + list;
    }

    @Override
    public void close() {
        client.close();
        patient.close();
    }
}
