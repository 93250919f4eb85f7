package dev.roost.timeline.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.common.feed.Ref;
import dev.roost.common.ids.Direction;
import dev.roost.common.ids.EventId;
import dev.roost.common.ids.IdRange;
import dev.roost.common.ids.UserId;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TailTest {
    /** Some have the same hash code. */
    private static final List<UserId> USERS = Stream.of("Aa", "BB", "AaAa", "BBBB", "AaBB", "A", "ann", "bob", "cy")
            .map(UserId::new)
            .toList();

    @Property(seed = "5", tries = 500)
    void aFrontThatTheTailKeepsUpToDateHoldsAllOfItsCirclesTweetsAboveItsFloor(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 80) int capacity, @ForAll Direction direction) {
        Random random = new Random(seed);
        Map<UserId, EventId> followees = USERS.stream()
                .skip(1)
                .filter(user -> random.nextBoolean())
                .collect(Collectors.toMap(user -> user, user -> EventId.MIN));
        Circle circle = new Circle(USERS.get(0), followees);
        Tail tail = new Tail(capacity, EventId.MIN);
        Front front = Front.empty(circle, EventId.MIN, 0);
        NavigableMap<EventId, Ref> expected = new TreeMap<>();
        EventId published = EventId.MIN;

        while (front != null && published.low() < 300) {
            EventId before = published;
            for (int posts = random.nextInt(50); posts > 0; posts--) {
                published = published.next();
                Ref tweet = new Ref(published, USERS.get(random.nextInt(USERS.size())));
                tail.add(tweet);
                if (followees.containsKey(tweet.user()) || tweet.user().equals(USERS.get(0))) {
                    expected.put(published, tweet);
                }
            }
            NavigableMap<EventId, Ref> held = expected.tailMap(tail.floor(), false);
            assertThat(tail.read(IdRange.ALL, direction, circle, 7))
                    .isEqualTo((direction == Direction.OLDER ? held.descendingMap() : held)
                            .values().stream().limit(7).toList());

            front = front.upTo(published, tail);
            assertThat(front == null).isEqualTo(published.low() - before.low() > capacity);
            if (front != null) {
                assertThat(front.within(IdRange.ALL, Front.SIZE))
                        .hasSize(Math.min(Front.SIZE, expected.size()))
                        .containsExactlyElementsOf(expected.tailMap(front.floor(), false)
                                .descendingMap()
                                .values());
            }
        }
    }
}
