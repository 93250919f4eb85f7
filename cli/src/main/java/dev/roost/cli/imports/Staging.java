package dev.roost.cli.imports;

import static java.util.Objects.requireNonNull;

import com.github.f4b6a3.ulid.UlidCreator;
import dev.roost.cli.Failure;
import dev.roost.cli.client.Api;
import dev.roost.cli.client.Progress;
import dev.roost.cli.client.Text;
import dev.roost.cli.rows.BadRow;
import dev.roost.common.http.Client.Request;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One import on the server. Nothing staged has any effect until it is applied; closing before that drops it. */
final class Staging implements AutoCloseable {
    private static final int CHUNK_ROWS = 4000;

    private final Api api;
    private final String kind;
    private final Orphans orphans;
    private final String path = "/v1/imports/" + UlidCreator.getUlid();
    private final List<Item> items = new ArrayList<>();

    /** One chunk travels while the next is read. */
    private CompletableFuture<?> sending = CompletableFuture.completedFuture(null);

    private int chars;
    private int chunks;
    private boolean committed;

    record Refused(long line, String reason) {}

    /** {@code badRows} are the first after the line that was asked for. */
    record State(
            String state,
            long rows,
            long imported,
            long duplicates,
            long blocked,
            long deleted,
            long orphans,
            @Nullable String error,
            List<Refused> badRows) {
        /** The counts, as {@code --json} prints them. Those of rare cases appear when they are not 0. */
        Map<String, Long> counts() {
            Map<String, Long> counts = new LinkedHashMap<>();
            counts.put("imported", imported);
            counts.put("duplicates", duplicates);
            new TreeMap<>(Map.of("blocked", blocked, "deleted", deleted, "orphans", orphans)).forEach((name, count) -> {
                if (count > 0) {
                    counts.put(name, count);
                }
            });
            return counts;
        }

        String sentence(String kind, String more) {
            return "Imported " + Text.count(imported, kind.substring(0, kind.length() - 1)) + ". Left out "
                    + Text.count(duplicates, "duplicate")
                    + (blocked > 0 ? ", " + Text.count(blocked, "row") + " that would cross a block" : "")
                    + (deleted > 0 ? ", " + Text.count(deleted, "row") + " about a deleted tweet or user" : "")
                    + (orphans > 0 ? ", " + Text.count(orphans, "row") + " about a missing tweet" : "")
                    + more + ".";
        }
    }

    Staging(Api api, String kind, Orphans orphans) {
        this.api = api;
        this.kind = kind;
        this.orphans = orphans;
    }

    void add(Item item) {
        if (items.size() == CHUNK_ROWS || chars + item.row().length() > Item.MAX_CHARS) {
            sendChunk();
        }
        items.add(item);
        chars += item.row().length();
    }

    /** Returns once every row is visible. If any is bad, {@code refused} must throw. */
    State apply(Progress progress, Consumer<BadRow> refused) {
        submit(false);
        State end = api.poll(path, State.class, now -> {
            long done =
                    now.counts().values().stream().mapToLong(Long::longValue).sum();
            progress.show(done, now.rows());
            return List.of("done", "refused", "failed").contains(now.state());
        });
        committed = end.state().equals("done");
        if (end.state().equals("failed")) {
            throw new Failure("The import of " + kind + " stopped after adding " + Text.count(end.imported(), "row")
                    + ": " + Text.printable(String.valueOf(end.error()))
                    + ". Once that is mended, run this again to finish it.");
        }
        report(end, refused);
        return end;
    }

    void check(Consumer<BadRow> refused) {
        submit(true);
        report(api.poll(path, State.class, now -> !now.state().equals("checking")), refused);
    }

    private void submit(boolean dryRun) {
        sendChunk();
        awaitChunk();
        committed = !dryRun;
        api.send(Request.json("PUT", path, Map.of("chunks", chunks, "orphans", orphans.toString(), "dry_run", dryRun)));
    }

    private void report(State end, Consumer<BadRow> refused) {
        List<Refused> rows = end.badRows();
        while (!rows.isEmpty()) {
            rows.forEach(row -> refused.accept(BadRow.at(row.line(), Text.printable(row.reason()))));
            rows = api.get(path + "?after=" + rows.get(rows.size() - 1).line(), State.class)
                    .badRows();
        }
        if (end.error() != null) {
            throw new Failure("Nothing was imported: " + Text.printable(end.error()));
        }
    }

    private void sendChunk() {
        Map<String, Object> body = Map.of(
                "kind", kind,
                "lines", items.stream().map(Item::line).toList(),
                "rows", items.stream().map(Item::row).toList());
        Request request = Request.json("PUT", path + "/chunks/" + chunks, body);
        items.clear();
        chars = 0;
        awaitChunk();
        chunks++;
        sending = CompletableFuture.runAsync(() -> api.send(request));
    }

    private void awaitChunk() {
        try {
            sending.join();
        } catch (CompletionException e) {
            throw new Failure(
                    "Nothing was imported: " + requireNonNull(e.getCause()).getMessage(), e);
        }
    }

    @Override
    public void close() {
        if (!committed && chunks > 0) {
            awaitChunk();
            api.drop(path);
        }
    }
}
