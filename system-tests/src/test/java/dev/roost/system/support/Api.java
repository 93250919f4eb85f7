package dev.roost.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.ParseException;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import tools.jackson.databind.JsonNode;

/** A client that never retries, so that a test sees every error. {@code headers} go on each request. */
public record Api(String url, Map<String, String> headers) {
    static final CloseableHttpClient HTTP = HttpClients.custom()
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableContentCompression()
            .disableCookieManagement()
            .disableAuthCaching()
            .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnTotal(4096)
                    .setMaxConnPerRoute(2048)
                    .setDefaultConnectionConfig(ConnectionConfig.custom()
                            .setConnectTimeout(Timeout.ofSeconds(10))
                            .setSocketTimeout(Timeout.ofSeconds(60))
                            .setValidateAfterInactivity(TimeValue.ofMilliseconds(500))
                            .build())
                    .build())
            .build();

    public static Api anonymous(String url) {
        return new Api(url, Map.of());
    }

    public static Api withKey(String url, String apiKey) {
        return new Api(url, Map.of("Authorization", "Bearer " + apiKey));
    }

    /** One attempt. A failed connection is an {@link UncheckedIOException}. */
    public Reply send(Request request) {
        HttpHost host = HttpHost.create(URI.create(url));
        var message = new BasicClassicHttpRequest(request.method(), host, request.path());
        headers.forEach(message::setHeader);
        request.headers().forEach(message::setHeader);
        if (request.body().length > 0) {
            message.setEntity(new ByteArrayEntity(request.body(), null));
        }
        try {
            return HTTP.execute(host, message, response -> read(request, response));
        } catch (IOException e) {
            throw new UncheckedIOException(request + " got no reply", e);
        }
    }

    public Reply get(String path) {
        return send(Request.of("GET", path));
    }

    /** Whether a probe of this path gets 200. A server that is not listening fails it. */
    public boolean passes(String path) {
        try {
            return get(path).status() == 200;
        } catch (UncheckedIOException notListening) {
            return false;
        }
    }

    /** Sends a write, and as long as it is durable but not visible (202), asks again with its key. */
    public Reply write(Request request) {
        Reply first = send(request);
        if (first.status() != 202) {
            return first;
        }
        Request again = request.key(request.headers().getOrDefault(Request.KEY, first.header(Request.KEY)));
        return Wait.until(request + " is visible", () -> send(again), reply -> reply.status() != 202);
    }

    /** Returns the id of the new tweet. */
    public String post(String author, String text) {
        return write(Request.post(author, text)).expect(201).field("id");
    }

    /** Posts many tweets at once, and returns their ids, newest first. */
    public List<String> postMany(String author, int count) {
        return Parallel.map(Collections.nCopies(count, "one of many"), text -> post(author, text)).stream()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    public void delete(String author, String tweet) {
        write(Request.delete(author, tweet)).expect(204);
    }

    public void follow(String follower, String followee) {
        write(Request.follow(follower, followee)).expect(204);
    }

    public void unfollow(String follower, String followee) {
        write(Request.unfollow(follower, followee)).expect(204);
    }

    /** Returns the id of the reply. */
    public String reply(String author, String parent) {
        return write(Request.reply(author, "a reply", parent)).expect(201).field("id");
    }

    /** Returns the id of the retweet. */
    public String retweet(String user, String tweet) {
        return write(Request.retweet(user, tweet)).expect(200).field("id");
    }

    /** Makes a write that has nothing to say: a like, block, mute or suspension, or its undoing. */
    public void apply(Request request) {
        write(request).expect(204);
    }

    public JsonNode tweet(String id) {
        return get(Request.tweet(id)).expect(200).json();
    }

    /** The ids in all of one of a user's lists, such as {@code home}, newest first. */
    public List<String> all(String user, String list) {
        return new Pages(this, user, list).backward(200);
    }

    /** The user, with their counts. */
    public JsonNode user(String id) {
        return get(Request.user(id)).expect(200).json();
    }

    public JsonNode status() {
        return get("/v1/status").expect(200).json();
    }

    /** Returns once fan-out has delivered all that is published. */
    public void awaitIdle() {
        Wait.until(
                "fan-out is idle",
                this::status,
                status -> status.required("pending_deliveries").longValue() == 0
                        && status.required("delivered").equals(status.required("published")));
    }

    private static Reply read(Request request, ClassicHttpResponse response) throws IOException, ParseException {
        Map<String, String> headers = new TreeMap<>();
        for (Header header : response.getHeaders()) {
            headers.merge(header.getName().toLowerCase(Locale.ROOT), header.getValue(), (a, b) -> a + ", " + b);
        }
        String body = response.getEntity() == null ? "" : EntityUtils.toString(response.getEntity(), UTF_8);
        return new Reply(request, response.getCode(), headers, body);
    }

    @Override
    public String toString() {
        return url;
    }
}
