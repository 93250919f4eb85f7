package dev.roost.timeline.feed;

import dev.roost.common.feed.Ref;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The newest candidates for a reader's timeline: all of their circle's tweets in a range, deleted ones among them. The
 * tail brings it up to date, so a first page takes no query.
 */
public final class Front {
    public static final int SIZE = 32;

    static final int BYTES = 200 + 20 * SIZE;

    private final Circle circle;
    private final long[] ids;
    private final int[] authors;
    private final IdRange range;

    /** How many imports of tweets had been applied when it was first read. */
    final int imports;

    private Front(Circle circle, long[] ids, int[] authors, IdRange range, int imports) {
        this.circle = circle;
        this.ids = ids;
        this.authors = authors;
        this.range = range;
        this.imports = imports;
    }

    static Front empty(Circle circle, EventId published, int imports) {
        return new Front(circle, new long[0], new int[0], new IdRange(published, published), imports);
    }

    /** {@code tweets}, newest first, are all that the circle has in {@code range}; the oldest may be dropped. */
    private Front of(List<Ref> tweets, IdRange range) {
        List<Ref> kept = tweets.subList(0, Math.min(SIZE, tweets.size()));
        return new Front(
                circle,
                EventId.pack(kept.stream().map(Ref::id).toList()),
                kept.stream().mapToInt(tweet -> circle.indexOf(tweet.user())).toArray(),
                tweets.size() > SIZE ? range.above(tweets.get(SIZE).id()) : range,
                imports);
    }

    /** Null if the tail no longer reaches back to this one. */
    @Nullable
    Front upTo(EventId published, Tail tail) {
        if (!published.isAbove(range.upTo())) {
            return this;
        }
        List<Ref> newer = tail.read(new IdRange(range.upTo(), published), Direction.OLDER, circle, SIZE + 1);
        if (tail.floor().isAbove(range.upTo())) {
            return null;
        }
        IdRange longer = new IdRange(range.above(), published);
        return newer.isEmpty()
                ? new Front(circle, ids, authors, longer, imports)
                : of(Stream.concat(newer.stream(), all().stream()).toList(), longer);
    }

    /**
     * Gives the circle a longer front, if {@code read} goes on from this one. {@code candidates}, newest first, are all
     * that it holds, and were read after this front was taken.
     */
    public void lengthen(List<Ref> candidates, IdRange read) {
        if (authors.length < SIZE && read.contains(floor())) {
            Stream<Ref> older =
                    candidates.stream().filter(tweet -> !tweet.id().isAbove(floor()) && circle.contains(tweet.user()));
            circle.front = of(Stream.concat(all().stream(), older).toList(), new IdRange(read.above(), range.upTo()));
        }
    }

    /** It holds every candidate above this id. */
    public EventId floor() {
        return range.above();
    }

    private List<Ref> all() {
        return within(range, SIZE);
    }

    /** The newest {@code most} in the window, newest first. */
    public List<Ref> within(IdRange window, int most) {
        List<Ref> tweets = new ArrayList<>(authors.length);
        for (int i = 0; i < authors.length && tweets.size() < most; i++) {
            EventId id = EventId.unpack(ids, i);
            if (window.contains(id)) {
                tweets.add(new Ref(id, circle.author(authors[i])));
            }
        }
        return tweets;
    }
}
