package dev.roost.common.kv;

import dev.roost.common.http.Client;
import dev.roost.common.http.Codecs;
import dev.roost.common.http.Headers;
import dev.roost.common.retry.Addresses;
import dev.roost.common.retry.Deadline;
import dev.roost.common.retry.Instances;
import dev.roost.common.retry.RetryPolicy;
import dev.roost.common.tracks.Tracks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The calls of {@link Kv}. Work of any size is split to fit the protocol's limits. */
public final class KvClient implements AutoCloseable {
    /** What errors call the service. */
    public static final String NAME = "the KV store";

    private static final int CALL_BYTES = 1 << 20;
    private static final int CALL_QUERIES = 250;

    private final Client client;

    public KvClient(List<String> urls, String token, RetryPolicy policy) {
        Instances instances = new Instances(NAME, new Addresses("ROOST_KV_URLS", urls));
        client = new Client(instances, policy, Map.of(Headers.TOKEN, token));
    }

    /** Calls belong to no user, so each is given to a track by chance. */
    public KvClient(Tracks tracks, String token, RetryPolicy policy) {
        client = new Client(
                (request, deadline) -> tracks.byChance(kindOf(request), deadline),
                policy,
                Map.of(Headers.TOKEN, token));
    }

    private static String kindOf(Client.Request request) {
        return request.path().startsWith(Kv.TABLES) ? request.method() + " " + Kv.TABLES : request.path();
    }

    public void createTable(String name, Kv.TableSpec spec, Deadline deadline) {
        client.send(Client.Request.binary("PUT", Kv.TABLES + "/" + name, spec), deadline);
    }

    public void dropTable(String name, Deadline deadline) {
        client.send(Client.Request.of("DELETE", Kv.TABLES + "/" + name), deadline);
    }

    public List<String> tables(Deadline deadline) {
        byte[] reply = client.send(Client.Request.of("GET", Kv.TABLES), deadline);
        return Codecs.BINARY.readValue(reply, Kv.TableNames.class).names();
    }

    /** Each call gets {@code timePerCall}, so that a large write has time in proportion. */
    public void write(Writes writes, Duration timePerCall) {
        writes.calls(CALL_BYTES).forEach(call -> send(call, timePerCall));
    }

    /** Writes the few rows of {@code then} once all of {@code first}, which has some, are durable. It takes no further call. */
    public void write(Writes first, Writes then, Duration timePerCall) {
        List<Kv.BulkWrite> calls = first.calls(CALL_BYTES);
        Kv.BulkWrite last = calls.remove(calls.size() - 1);
        calls.add(new Kv.BulkWrite(
                last.writes(), then.calls(Integer.MAX_VALUE).get(0).writes()));
        calls.forEach(call -> send(call, timePerCall));
    }

    private void send(Kv.BulkWrite call, Duration time) {
        client.send(Client.Request.binary("POST", Kv.WRITE, call), Deadline.after(time));
    }

    public List<List<Kv.Item>> query(List<Kv.Query> queries, Deadline deadline) {
        List<List<Kv.Item>> results = new ArrayList<>(queries.size());
        for (int from = 0; from < queries.size(); from += CALL_QUERIES) {
            var call = new Kv.BulkQuery(queries.subList(from, Math.min(queries.size(), from + CALL_QUERIES)));
            byte[] reply = client.send(Client.Request.binary("POST", Kv.QUERY, call), deadline);
            results.addAll(Codecs.BINARY.readValue(reply, Kv.BulkResult.class).results());
        }
        return results;
    }

    @Override
    public void close() {
        client.close();
    }
}
