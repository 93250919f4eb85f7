package dev.roost.timeline.streams;

import static java.util.Objects.requireNonNull;

import dev.roost.common.feed.Counted;
import dev.roost.common.feed.Head;
import dev.roost.common.http.Codecs;
import dev.roost.common.http.PageQuery;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import dev.roost.common.views.TweetView;
import dev.roost.timeline.feed.Feed;
import dev.roost.timeline.home.HomeTimeline;
import dev.roost.timeline.paging.Page;
import dev.roost.timeline.reading.Query;
import dev.roost.timeline.reading.Reads;
import dev.roost.timeline.reading.Viewer;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** One open stream. It polls the reader's timeline from a cursor, so it carries what polling does, and holds no backlog. */
final class Subscriber {
    private static final int ENTRIES_PER_WRITE = 50;

    /** A client that falls behind by more edits and deletes than this is disconnected. */
    private static final int MOST_REVISIONS = 10_000;

    private final UserId reader;
    private final Query query;
    private final Line line;
    private final Head opened;
    private final Clock clock;
    private final BlockingQueue<News.Revision> revisions = new LinkedBlockingQueue<>(MOST_REVISIONS);

    /** Whoever sets this moves the cursor, until they clear it. */
    private volatile boolean sending;

    private volatile EventId cursor;

    Subscriber(UserId reader, Query query, Line line, Head opened, EventId cursor, Clock clock) {
        this.reader = reader;
        this.query = query;
        this.line = line;
        this.opened = opened;
        this.cursor = cursor;
        this.clock = clock;
    }

    Line line() {
        return line;
    }

    Head opened() {
        return opened;
    }

    /** Takes in the news without reading the store. If it returns true, {@link #send} must follow. */
    boolean hear(News news, Feed feed) {
        for (News.Revision revision : news.revisions()) {
            boolean near = mayRead(feed, Set.of(revision.author())) || mayRead(feed, revision.retweeters());
            if (near && !revisions.offer(revision)) {
                line.close(Line.End.SLOW);
            }
        }
        if (sending) {
            return false;
        }
        EventId published = feed.head().published();
        if (news.authors() != null && !news.since().isAbove(cursor) && !mayRead(feed, news.authors())) {
            cursor = EventId.max(cursor, published);
        }
        sending = (published.isAbove(cursor) || !revisions.isEmpty()) && line.isReady();
        return sending;
    }

    private boolean mayRead(Feed feed, Set<UserId> authors) {
        return !authors.isEmpty()
                && (authors.contains(reader)
                        || feed.circleAtHand(reader)
                                .map(circle -> circle.containsAny(authors))
                                .orElse(true));
    }

    /** After a failure nothing has moved, and the next news try again. */
    void send(Feed feed) {
        try {
            // The few threads that send bound the memory.
            Viewer viewer = query.viewer(feed, entries -> {});
            HomeTimeline timeline = new HomeTimeline(viewer, reader, clock);
            if (sendEntries(viewer, timeline)) {
                sendRevisions(viewer, timeline);
            }
        } finally {
            sending = false;
        }
    }

    /** Returns whether it has caught up. */
    private boolean sendEntries(Viewer viewer, HomeTimeline timeline) {
        EventId published = viewer.feed().head().published();
        Page<Viewer.Shown> page = Page.of(
                timeline, new PageQuery(IdRange.ALL.above(cursor), Direction.NEWER, ENTRIES_PER_WRITE), published);
        Map<EventId, TweetView> views = viewer.views(page.items());
        List<TweetView> entries = page.items().stream()
                .map(shown -> requireNonNull(views.get(shown.id())))
                .toList();
        StringBuilder events = new StringBuilder();
        for (int i = entries.size() - 1; i >= 0; i--) {
            events.append("id: ")
                    .append(entries.get(i).id())
                    .append('\n')
                    .append(event("tweet", viewer, entries.get(i)));
        }
        if (line.offer(events.toString())) {
            cursor = page.ended() ? EventId.max(cursor, published) : page.newer();
        }
        return !published.isAbove(cursor);
    }

    private void sendRevisions(Viewer viewer, HomeTimeline timeline) {
        List<News.Revision> next = revisions.stream().limit(ENTRIES_PER_WRITE).toList();
        Map<EventId, Counted> tweets =
                viewer.feed().tweets(next.stream().map(News.Revision::tweet).toList());
        Map<EventId, TweetView> live = viewer.tweets(tweets.keySet().stream());
        StringBuilder events = new StringBuilder();
        for (News.Revision revision : next) {
            Counted revised = tweets.get(revision.tweet());
            if (revised != null && timeline.mayHold(revised.tweet(), revision.retweeters())) {
                TweetView view = live.get(revision.tweet());
                events.append(
                        view == null ? event("delete", Map.of("id", revision.tweet())) : event("update", viewer, view));
            }
        }
        if (line.offer(events.toString())) {
            next.forEach(sent -> revisions.remove());
        }
    }

    private String event(String name, Viewer viewer, TweetView tweet) {
        return event(name, Reads.expanded(query, viewer, tweet, tweet::named));
    }

    /** JSON as Roost writes it has no line break, so it is one field. */
    private static String event(String name, Object data) {
        return "event: " + name + "\ndata: " + Codecs.JSON.writeValueAsString(data) + "\n\n";
    }
}
