package dev.roost.timeline.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.common.http.Headers;
import dev.roost.common.http.PageQuery;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.timeline.feed.Feed;
import dev.roost.timeline.web.Request;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A read's parameters. One that is repeated is the same as a list with commas. */
public final class Query {
    private static final int MAX_IDS = 200;
    private static final Set<String> EXPANSIONS = Set.of("users", "viewer");
    private static final List<String> VIEWING = List.of("expand", "viewer");
    private static final List<String> PAGING = with(VIEWING, PageQuery.PARAMETERS.toArray(String[]::new));

    private final Request request;
    private final Map<String, String> parameters = new TreeMap<>();
    private final Set<String> expansions;
    private @Nullable UserId viewer;
    private @Nullable PageQuery page;
    private boolean ownTimeline;
    private boolean anonymous;

    /** Refuses any parameter but {@code known}, so that none is ignored in silence. */
    public Query(Request request, Collection<String> known) {
        this.request = request;
        request.parameters().forEach((name, values) -> parameters.put(name, String.join(",", values)));
        if (!known.containsAll(parameters.keySet())) {
            throw Problem.badRequest("unknown_parameter", "this call takes only the parameters " + listed(known));
        }
        expansions = choices("expand", EXPANSIONS).orElse(Set.of());
        viewer = get("viewer").map(id -> UserId.parse(id, "viewer")).orElse(null);
        request.header(Headers.VIEWER).ifPresent(token -> seenBy(UserId.parse(token, "the token's subject")));
    }

    /** For a read that has a viewer and expansions, and the parameters {@code own}. */
    public static Query of(Request request, String... own) {
        return new Query(request, with(VIEWING, own));
    }

    /** The same, with those of a page. */
    public static Query ofPage(Request request, String... own) {
        return new Query(request, with(PAGING, own));
    }

    private static List<String> with(List<String> usual, String... own) {
        List<String> all = new ArrayList<>(usual);
        Collections.addAll(all, own);
        return all;
    }

    /** A home timeline and notifications are seen by their owner, and without those whom the owner mutes. */
    public Query ownedBy(UserId owner) {
        seenBy(owner);
        ownTimeline = true;
        return this;
    }

    public Query withoutViewer() {
        anonymous = true;
        return this;
    }

    private void seenBy(UserId user) {
        if (viewer != null && !viewer.equals(user)) {
            throw Problem.badRequest("invalid_viewer", "the viewer of this call can only be " + user);
        }
        viewer = user;
    }

    /** {@code room} is told of entries that a reply holds beyond its limit. */
    public Viewer viewer(Feed feed, IntConsumer room) {
        boolean reactions = !anonymous && expansions.contains("viewer");
        if (reactions && viewer == null) {
            throw Problem.badRequest(
                    "viewer_required", "expand=viewer needs a viewer: give ?viewer= or a user's token");
        }
        return new Viewer(feed, anonymous || viewer == null ? null : feed.user(viewer), ownTimeline, reactions, room);
    }

    boolean expandsUsers() {
        return expansions.contains("users");
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(parameters.get(name));
    }

    public PageQuery page() {
        if (page == null) {
            page = PageQuery.parse(parameters);
        }
        return page;
    }

    Request request() {
        return request;
    }

    /** The words in a parameter, each of which must be one of {@code allowed}. */
    public Optional<Set<String>> choices(String name, Collection<String> allowed) {
        Optional<Set<String>> chosen = get(name).map(list -> Set.copyOf(List.of(list.split(",", -1))));
        if (!allowed.containsAll(chosen.orElse(Set.of()))) {
            throw Problem.badRequest("invalid_" + name, name + " takes a list of " + listed(allowed));
        }
        return chosen;
    }

    /** The parameter {@code ids}, in order and without repeats. */
    public <T> List<T> ids(BiFunction<String, String, T> parse) {
        String list =
                get("ids").orElseThrow(() -> Problem.badRequest("invalid_ids", "ids is required: a list with commas"));
        List<String> ids = list.isEmpty() ? List.of() : List.of(list.split(",", -1));
        if (ids.size() > MAX_IDS) {
            throw Problem.badRequest("too_many_ids", "ids may hold at most " + MAX_IDS + " ids");
        }
        return ids.stream().map(id -> parse.apply(id, "each of ids")).distinct().toList();
    }

    /** One entry of a {@code Link} header: this call again, from another cursor. */
    public String link(String relation, String cursorName, EventId cursor) {
        StringBuilder url =
                new StringBuilder("<").append(request.path()).append("?limit=").append(page().limit());
        parameters.forEach((name, value) -> {
            if (!PageQuery.PARAMETERS.contains(name)) {
                url.append('&').append(name).append('=').append(URLEncoder.encode(value, UTF_8));
            }
        });
        return url + "&" + cursorName + "=" + cursor + ">; rel=\"" + relation + "\"";
    }

    private static String listed(Collection<String> words) {
        return String.join(", ", new TreeSet<>(words));
    }
}
