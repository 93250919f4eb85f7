package dev.roost.gateway.edge;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SlotsTest {
    private static final Duration DEADLINE = Duration.ofSeconds(10);

    private final Slots slots = new Slots(1, 2);
    private final List<String> called = new ArrayList<>();

    @Test
    void aFreedSlotGoesToTheFirstWhoStillWaits() {
        Slots.Turn first = ask("first");
        Slots.Turn impatient = ask("impatient");
        Slots.Turn third = ask("third");
        Slots.Turn fourth = ask("fourth");

        impatient.close();
        assertThat(called).isEmpty();
        first.close();
        assertThat(Stream.of(first, impatient, third, fourth).filter(Slots.Turn::holdsSlot))
                .containsExactly(third);
        third.close();

        assertThat(called).containsExactly("third", "fourth");
    }

    @Test
    void closingTwiceFreesOneSlot() {
        Slots.Turn first = ask("first");
        first.close();
        first.close();

        assertThat(Stream.of(ask("second"), ask("third")).map(turn -> turn.queued))
                .containsExactly(false, true);
    }

    @Test
    void patienceGrowsWithTheQueueUpToAFifthOfTheDeadlineAndShrinksAgain() {
        List<Slots.Turn> turns = new ArrayList<>();
        List<Long> millis = new ArrayList<>();
        for (int waiting = 0; waiting <= 5_000; waiting++) {
            turns.add(ask("one of many"));
            millis.add(slots.patience(DEADLINE).toMillis());
        }
        turns.forEach(Slots.Turn::close);

        assertThat(Stream.of(1, 1_000, 3_000, 5_000).map(millis::get)).containsExactly(500L, 500L, 1_500L, 2_000L);
        assertThat(slots.patience(DEADLINE)).hasMillis(500);
    }

    private Slots.Turn ask(String name) {
        return slots.ask(() -> called.add(name));
    }
}
