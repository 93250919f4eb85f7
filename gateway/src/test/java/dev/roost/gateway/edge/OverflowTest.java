package dev.roost.gateway.edge;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverflowTest {
    @Test
    void theWaitGrowsWithThoseWaitingUpToHalfTheDeadlineAndShrinksAgain() {
        Overflow overflow = new Overflow(2, Duration.ofSeconds(10));

        List<Long> millis =
                Stream.generate(() -> overflow.enter().toMillis()).limit(20_000).toList();
        millis.forEach(each -> overflow.leave());

        assertThat(Stream.of(1, 1_000, 4_000, 20_000).map(nth -> millis.get(nth - 1)))
                .containsExactly(500L, 500L, 2_000L, 5_000L);
        assertThat(overflow.enter()).hasMillis(500);
    }
}
