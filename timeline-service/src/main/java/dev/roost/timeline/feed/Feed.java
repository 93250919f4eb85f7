package dev.roost.timeline.feed;

import static java.util.Objects.requireNonNull;

import dev.roost.common.feed.Counted;
import dev.roost.common.feed.Entry;
import dev.roost.common.feed.Head;
import dev.roost.common.feed.IdLists;
import dev.roost.common.feed.ListKind;
import dev.roost.common.feed.Mark;
import dev.roost.common.feed.Owner;
import dev.roost.common.feed.Profile;
import dev.roost.common.feed.Ref;
import dev.roost.common.feed.User;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import dev.roost.common.retry.Deadline;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One request's view of the feed. It holds every change up to its head, and may hold some that are still in flight. */
public final class Feed {
    private static final int AUTHORS_AT_ONCE = 500;

    private final Head head;
    private final Caches caches;
    private final int imports;
    private final Revisions revisions;
    private final Store store;
    private final Meters meters;
    private final Deadline deadline;

    record Meters(Counter homeLists, Counter authorLists) {
        Meters(MeterRegistry registry) {
            this(
                    registry.counter("roost.id.lists.read", "list", "home"),
                    registry.counter("roost.id.lists.read", "list", "author"));
        }
    }

    Feed(LogFollower.Position position, Revisions revisions, Store store, Meters meters, Deadline deadline) {
        head = position.head();
        caches = position.caches();
        imports = position.imports();
        this.revisions = revisions;
        this.store = store;
        this.meters = meters;
        this.deadline = deadline;
    }

    public Head head() {
        return head;
    }

    public Tail tail() {
        return caches.tail;
    }

    /** The tweets that were edited or deleted since an earlier head, as far as this instance has followed the log. */
    public Set<EventId> revisedSince(Head earlier) {
        return revisions.between(earlier.number(), head.number());
    }

    /** Some of the entries from the number {@code first} up to the head, without a gap. Empty if the first is not kept. */
    public List<Entry> entries(long first, int most) {
        return store.entries(caches.tables, first, Math.min(head.number(), first + most - 1), deadline);
    }

    /** The id above which an author's tweets are not pushed. */
    public EventId pushedUntil(UserId author) {
        return caches.promotions.getOrDefault(author, EventId.MAX);
    }

    public User user(UserId id) {
        return requireNonNull(users(List.of(id)).get(id));
    }

    public Map<UserId, User> users(Collection<UserId> ids) {
        return caches.users.getAll(
                ids,
                missing -> store.rows(
                        missing,
                        caches.tables::user,
                        User.class,
                        (id, row) -> row.orElseGet(() -> User.unknown(id)),
                        deadline),
                deadline);
    }

    public Map<UserId, Profile> profiles(Collection<UserId> ids) {
        return caches.profiles.getAll(
                ids,
                missing -> store.rows(
                        missing,
                        caches.tables::profile,
                        Profile.class,
                        (id, row) -> row.orElseGet(() -> new Profile(id, null)),
                        deadline),
                deadline);
    }

    /** Those of the marks that are set, each with the id of its fact. */
    public Map<Mark, EventId> marks(Collection<Mark> marks) {
        return present(caches.marks.getAll(
                marks,
                missing -> store.rows(missing, caches.tables::mark, EventId.class, (mark, id) -> id, deadline),
                deadline));
    }

    /** The live tweet to which its author gave an external id. */
    public Optional<EventId> named(UserId author, String externalId) {
        return store
                .rows(
                        caches.tables.names(user(author), externalId),
                        slot -> slot,
                        EventId.class,
                        (slot, id) -> id,
                        deadline)
                .stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    public Optional<Counted> tweet(EventId id) {
        return Optional.ofNullable(tweets(List.of(id)).get(id));
    }

    /** Those of the tweets that were ever posted, deleted ones too. */
    public Map<EventId, Counted> tweets(Collection<EventId> ids) {
        List<EventId> published = new ArrayList<>(ids);
        published.removeIf(id -> id.isAbove(head.published()));
        return present(
                caches.tweets.getAll(published, missing -> store.tweets(caches.tables, missing, deadline), deadline));
    }

    private static <K, V> Map<K, V> present(Map<K, Optional<V>> all) {
        Map<K, V> present = new HashMap<>(2 * all.size());
        for (Map.Entry<K, Optional<V>> each : all.entrySet()) {
            if (each.getValue().isPresent()) {
                present.put(each.getKey(), each.getValue().get());
            }
        }
        return present;
    }

    public Circle circle(UserId reader) {
        return caches.circles.get(reader, () -> readCircle(reader), deadline);
    }

    /** The same, if that takes no read. */
    public Optional<Circle> circleAtHand(UserId reader) {
        return caches.circles.peek(reader);
    }

    private Circle readCircle(UserId reader) {
        List<Ref> follows =
                store.wholeList(caches.tables.list(user(reader), ListKind.FOLLOWING, IdRange.ALL), deadline);
        return new Circle(reader, follows.stream().collect(Collectors.toMap(Ref::user, Ref::id, EventId::max)));
    }

    /** The circle's front as of this head or later. One that cannot be brought that far starts afresh, and empty. */
    public Front front(Circle circle) {

        Front known = circle.front;
        Front current = known == null || known.imports != imports ? null : known.upTo(head.published(), caches.tail);
        Front front = current == null ? Front.empty(circle, head.published(), imports) : current;
        circle.front = front;
        return front;
    }

    public Map<UserId, Newest> newest(Collection<UserId> authors) {
        return caches.authors.getAll(authors, this::readNewest, deadline);
    }

    private List<Newest> readNewest(List<UserId> authors) {
        List<Newest> newest = new ArrayList<>();
        while (newest.size() < authors.size()) {
            Map<UserId, IdRange> everything = new LinkedHashMap<>();
            authors.stream()
                    .skip(newest.size())
                    .limit(AUTHORS_AT_ONCE)
                    .forEach(author -> everything.put(author, IdRange.ALL));
            tweetsBy(everything, Direction.OLDER, Newest.SIZE + 1)
                    .forEach(refs ->
                            newest.add(Newest.keeping(refs.stream().map(Ref::id).toList(), EventId.MIN)));
        }
        return newest;
    }

    /** The first {@code limit} of a range of each author's tweets, in the order of {@code ranges}. */
    public List<List<Ref>> tweetsBy(Map<UserId, IdRange> ranges, Direction direction, int limit) {
        Map<UserId, User> users = users(ranges.keySet());
        List<IdLists.Scan> scans = new ArrayList<>();
        ranges.forEach(
                (id, range) -> scans.add(caches.tables.list(requireNonNull(users.get(id)), ListKind.TWEETS, range)));
        List<List<Ref>> lists = store.lists(scans, direction, limit, deadline);
        meters.authorLists().increment(scans.size());
        return lists;
    }

    /** The first {@code limit} rows in {@code range} of each of one owner's lists. */
    public List<List<Ref>> lists(
            Owner owner, Collection<ListKind> kinds, IdRange range, Direction direction, int limit) {
        return store.lists(
                kinds.stream()
                        .map(kind -> caches.tables.list(owner, kind, range))
                        .toList(),
                direction,
                limit,
                deadline);
    }

    /** The newest {@code limit} rows of one list of each owner. */
    public List<List<Ref>> newestOf(List<? extends Owner> owners, ListKind kind, int limit) {
        return store.lists(
                owners.stream()
                        .map(owner -> caches.tables.list(owner, kind, IdRange.ALL))
                        .toList(),
                Direction.OLDER,
                limit,
                deadline);
    }

    /** The first {@code limit} tweets in {@code range} that were pushed to a reader. */
    public List<Ref> pushed(UserId reader, IdRange range, Direction direction, int limit) {
        if (range.isEmpty()) {
            return List.of();
        }
        List<Ref> rows = store.packs(
                caches.tables.home(reader, head.homeTtlSeconds(), range), range, direction, limit, deadline);
        meters.homeLists().increment();
        return rows;
    }
}
