package dev.roost.timeline.home;

import dev.roost.common.feed.Head;
import dev.roost.common.feed.HomeRows;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import dev.roost.timeline.feed.Circle;
import dev.roost.timeline.feed.Feed;
import dev.roost.timeline.feed.Front;
import dev.roost.timeline.paging.Merge;
import dev.roost.timeline.tweets.Pull;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;

/**
 * Where the candidates for a reader's home timeline are. For each followee one range of ids is known to be in the
 * reader's {@code home} rows, and whatever lies outside it is pulled.
 *
 * <pre>
 * Pulled, at or below                        Pulled, above
 *   the follow, or its backfill's floor        delivered (from the tail in memory, while that reaches)
 *   the age of the rows' time to live          the author's promotion to a celebrity
 *   a rebuild, or a change of time to live
 *   the newest imported tweet
 *   a repair of this timeline
 * </pre>
 *
 * The reader's own tweets are never pushed.
 */
final class Home {
    private final Feed feed;
    private final UserId reader;
    private final HomeRows rows;
    private final Circle circle;

    private final Clock clock;

    Home(Feed feed, UserId reader, Clock clock) {
        this.feed = feed;
        this.reader = reader;
        // A backfill speaks of the follows of its time, so it must be no newer than the circle.
        rows = feed.user(reader).home();
        circle = feed.circle(reader);

        this.clock = clock;
    }

    /** What is read for a first page stays in the circle's front, which then serves the reads near it. */
    void gather(Merge merge) {
        IdRange window = merge.window();
        Front front = feed.front(circle);
        int most = merge.direction() == Direction.OLDER ? merge.limit() : Front.SIZE;
        if (!merge.addCached(front.within(window, most), front.floor(), window)) {
            pushAndPull(merge);
            if (merge.direction() == Direction.OLDER) {
                front.lengthen(merge.candidates(), merge.window());
            }
        }
    }

    private void pushAndPull(Merge merge) {
        Head head = feed.head();

        // The ids that were pushed for an ordinary author whom the reader has always followed.
        IdRange pushed = IdRange.ALL
                .above(head.reliedOnAbove(
                        Math.max(clock.millis(), head.published().epochMillis())))
                .above(rows.floor())
                .upTo(head.delivered());

        int limit = merge.limit();
        IdRange undelivered =
                merge.window().above(pushed.upTo()).above(feed.tail().floor());
        merge.add(feed.tail().read(undelivered, merge.direction(), circle, limit), limit);
        EventId tailFloor = EventId.max(pushed.upTo(), feed.tail().floor());
        merge.settle();

        if (circle.size() > 1) {
            IdRange stored = merge.window().above(pushed.above()).upTo(pushed.upTo());
            merge.add(feed.pushed(reader, stored, merge.direction(), limit), limit);
            merge.settle();
        }

        IdRange window = merge.window().upTo(tailFloor);
        if (!window.isEmpty()) {
            Map<UserId, IdRange> pulled = new HashMap<>();
            for (int i = 0; i < circle.size(); i++) {
                UserId author = circle.author(i);
                IdRange range =
                        outside(pushed.above(rows.floorOf(circle.follow(i))).upTo(feed.pushedUntil(author)), window);
                if (!range.isEmpty()) {
                    pulled.put(author, range);
                }
            }
            Pull.into(merge, feed, pulled);
        }
    }

    /** The smallest range that holds all of {@code window} outside {@code known}. */
    private static IdRange outside(IdRange known, IdRange window) {
        boolean coversOldEnd = !known.above().isAbove(window.above());
        boolean coversNewEnd = !window.upTo().isAbove(known.upTo());
        if (coversOldEnd) {
            return window.above(known.upTo());
        }
        return coversNewEnd ? window.upTo(known.above()) : window;
    }

    boolean reads(UserId author) {
        return circle.contains(author);
    }
}
