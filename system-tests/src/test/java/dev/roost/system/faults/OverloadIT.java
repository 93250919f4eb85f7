package dev.roost.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.faults.workload.Flood;
import dev.roost.system.faults.workload.Habits;
import dev.roost.system.faults.workload.Load;
import dev.roost.system.faults.workload.Workload;
import dev.roost.system.support.Instance;
import dev.roost.system.support.Stack;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Asserts the promises and the kinds of reply. Goodput and latency depend on the machine, and are only printed. */
@Tag("faults")
class OverloadIT {
    private static final int RECOVERY_SECONDS = 5;
    /** Times the peak. It is over five, since the peak that is measured afterwards may be the higher one. */
    private static final int AIM = 6;

    private final int warmUp = Size.of("warmup", 18, 120);
    private final int seconds = Size.of("overload", 10, 60);
    private final int sample = Size.of("sample", 3, 5);

    @ParameterizedTest
    @EnumSource
    void fiveTimesThePeakIsShedCleanly(FloodMix mix) throws IOException {
        Stack.Builder plan = Stack.builder()
                .set(Instance.JAVA_OPTIONS, "-Xmx512m")
                // Old connections close by the thousand, and count until the gateway has seen that.
                .set("ROOST_MAX_CONNECTIONS", Integer.toString(Flood.MOST_CONNECTIONS + 5_000));
        try (Cluster cluster = new Cluster(1).start(plan);
                Flood flood = new Flood(cluster.stack().api(), mix.prepare(cluster))) {
            Workload workload = cluster.newWorkload();
            try (Load load = workload.start(new Habits(4, true, 10))) {
                flood.saturate(128, warmUp / 3);
                flood.saturate(2_000, warmUp / 6);
                flood.saturate(128, warmUp / 2);
                int peak = peak(flood);
                flood.offer(peak / 4, 2);
                List<Flood.Tally> before = flood.offer(peak / 4, 2 * sample);
                // Thousands of connections opened at once would overflow the kernel's queue, and stall the sender.
                for (int times = 1; times < AIM; times++) {
                    flood.offer(times * peak, 1);
                }
                List<Flood.Tally> overload = flood.offer(AIM * peak, seconds);
                List<Flood.Tally> after = flood.offer(peak / 4, RECOVERY_SECONDS + sample + 1);
                int peakAfter = peak(flood);
                double higher = Math.max(peak, peakAfter);

                Figures.print("the flood of %s", mix);
                print("a quarter of the peak, before", before);
                print("overload", overload);
                for (int second = 0; second < RECOVERY_SECONDS; second++) {
                    print("second " + (second + 1) + " after", after.subList(second, second + 1));
                }
                print("from 5 s after (target: as before)", after.subList(RECOVERY_SECONDS, RECOVERY_SECONDS + sample));
                Figures.print(
                        "peak %d/s before and %d/s after; of the higher, %.1f times was due (target: 5), %.1f times found a free"
                                + " connection and was sent, and goodput was %.0f%% (target: above 80%%)",
                        peak,
                        peakAfter,
                        AIM * peak / higher,
                        mean(overload, Flood.Tally::sent) / higher,
                        100 * mean(overload, Flood.Tally::goodput) / higher);
                Figures.print(
                        "goodput in each second: %s",
                        overload.stream().map(Flood.Tally::goodput).toList());
                assertThat(statuses(overload).keySet()).containsAll(mix.replies).isSubsetOf(200, 201, 202, 503);
                assertThat(load.finish().unclearErrors()).isEmpty();
            }
            Figures.expectPromisesKept(workload);
        }
    }

    /** The best goodput among several numbers of requests in flight. */
    private int peak(Flood flood) throws IOException {
        int peak = 0;
        for (int concurrency : List.of(64, 128, 256)) {
            List<Flood.Tally> tallies = flood.saturate(concurrency, sample);
            print(concurrency + " in flight", tallies);
            peak = Math.max(peak, mean(tallies, Flood.Tally::goodput));
        }
        return peak;
    }

    private static void print(String what, List<Flood.Tally> seconds) {
        Figures.print(
                "%s: sent %d/s, goodput %d/s (worst second %d), median %.1f ms, p99 %.1f ms, %s",
                what,
                mean(seconds, Flood.Tally::sent),
                mean(seconds, Flood.Tally::goodput),
                seconds.stream().mapToInt(Flood.Tally::goodput).min().orElseThrow(),
                Flood.Tally.millisAt(0.5, seconds),
                Flood.Tally.millisAt(0.99, seconds),
                statuses(seconds));
    }

    private static int mean(List<Flood.Tally> seconds, ToIntFunction<Flood.Tally> figure) {
        return seconds.stream().mapToInt(figure).sum() / seconds.size();
    }

    private static Map<Integer, Integer> statuses(List<Flood.Tally> seconds) {
        Map<Integer, Integer> all = new TreeMap<>();
        seconds.forEach(second -> second.statuses().forEach((status, count) -> all.merge(status, count, Integer::sum)));
        return all;
    }
}
