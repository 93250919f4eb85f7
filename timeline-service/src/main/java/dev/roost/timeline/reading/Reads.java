package dev.roost.timeline.reading;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.roost.common.http.PageQuery;
import dev.roost.common.ids.UserId;
import dev.roost.common.views.UserView;
import dev.roost.common.views.View;
import dev.roost.timeline.feed.FreshFeed;
import dev.roost.timeline.paging.Page;
import dev.roost.timeline.paging.Source;
import dev.roost.timeline.web.Reply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Answers a read from a fresh view of the feed, within a bound on the memory of all that are being answered. */
@Component
public final class Reads {
    private final FreshFeed fresh;

    /** Not fair, so that a reply that needs a little more does not wait behind those that wait for it. */
    private final Semaphore memory = new Semaphore(Room.ENTRIES);

    private record WithUsers(@JsonUnwrapped Object reply, Map<UserId, UserView> users) {}

    private record Batch(List<? extends View> items) {}

    Reads(FreshFeed fresh) {
        this.fresh = fresh;
    }

    /** {@code entries} is the most that the reply holds, unless its viewer makes room for more. */
    public CompletableFuture<Reply> answer(Query query, int entries, Function<Viewer, Reply> read) {
        return fresh.answer(query.request(), feed -> {
            try (Room room = new Room(memory, query.request().guest().deadline())) {
                room.take(entries);
                return read.apply(query.viewer(feed, room::take));
            }
        });
    }

    public CompletableFuture<Reply> one(Query query, Function<Viewer, View> read) {
        return answer(query, 1, viewer -> {
            View view = read.apply(viewer);
            return Reply.json(expanded(query, viewer, view, view::named));
        });
    }

    /** What {@code read} finds of {@code ids}, in their order. */
    public <K> CompletableFuture<Reply> batch(Query query, List<K> ids, Function<Viewer, Map<K, ? extends View>> read) {
        return answer(query, ids.size(), viewer -> {
            Map<K, ? extends View> found = read.apply(viewer);
            List<View> items = ids.stream()
                    .<View>flatMap(id -> Stream.ofNullable(found.get(id)))
                    .toList();
            return Reply.json(expanded(query, viewer, new Batch(items), () -> View.namedIn(items)));
        });
    }

    public <T extends View> CompletableFuture<Reply> page(Query query, Function<Viewer, Source<T>> source) {
        PageQuery asked = query.page();
        return answer(query, asked.limit(), viewer -> {
            Page<T> page =
                    Page.of(source.apply(viewer), asked, viewer.feed().head().published());
            String older = page.older() == null ? "" : query.link("next", "before", page.older()) + ", ";
            return Reply.json(
                    expanded(query, viewer, page, () -> View.namedIn(page.items())),
                    older + query.link("prev", "after", page.newer()));
        });
    }

    /** The reply, with the users whom it names if the query asks for them. */
    public static Object expanded(Query query, Viewer viewer, Object reply, Supplier<Stream<UserId>> named) {
        return query.expandsUsers() ? new WithUsers(reply, viewer.users(named.get())) : reply;
    }
}
