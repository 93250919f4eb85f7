package dev.roost.bench.compare;

import dev.roost.bench.load.Outcome;
import dev.roost.cli.Failure;
import dev.roost.cli.client.Text;
import dev.roost.common.retry.Deadline;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives sides their turns, and keeps all that they yield. */
final class Rounds {
    private final Sizes sizes;
    private final Pattern wanted;
    private final PrintWriter log;
    private final long start = System.nanoTime();
    private final Report report = new Report();

    /** Only the sides in whose name {@code wanted} is found get turns. */
    Rounds(Sizes sizes, Pattern wanted, PrintWriter log) {
        this.sizes = sizes;
        this.wanted = wanted;
        this.log = log;
    }

    /** Runs a side for a share of the warm-up's length. Cold services may refuse some of that, but not all. */
    void warmUp(Side side, double share) {
        if (isWanted(side)) {
            say("Warming up: " + side.name());
            Duration third = scaled(sizes.warmUp(), share / 3);
            Deadline end = Deadline.after(third.multipliedBy(3));
            run(side, new Turn(third.multipliedBy(2), Turn.FEW_CLIENTS));
            while (!end.hasPassed()) {
                run(side, new Turn(third, Turn.CLIENTS));
            }
        }
    }

    void run(Side... sides) {
        run(1, List.of(sides));
    }

    /** Every other round goes backwards, so that no side always inherits the same one's leftovers. */
    void run(double shareOfTurn, List<Side> sides) {
        List<Side> order = new ArrayList<>(sides.stream().filter(this::isWanted).toList());
        order.forEach(report::add);
        for (int round = 1; round <= sizes.rounds(); round++) {
            for (Side side : order) {
                Sample sample = run(side, new Turn(scaled(sizes.turn(), shareOfTurn), Turn.CLIENTS));
                side.samples().add(sample);
                say("Round %d, %s: %s a second, median %s ms, %s us of CPU each (%s)"
                        .formatted(
                                round,
                                side.name(),
                                Spread.format(sample.rate()),
                                Spread.format(sample.medianMillis()),
                                Spread.format(sample.cpuMicros()),
                                byProcess(sample)));
            }
            Collections.reverse(order);
        }
    }

    private Sample run(Side side, Turn turn) {
        Sample sample = side.turn().apply(turn);
        Outcome outcome = sample.outcome();
        if (outcome.done() == 0) {
            throw new Failure("Nothing succeeded in '" + side.name() + "'. " + outcome.firstFailure());
        }
        if (outcome.failures() > 0) {
            say(Text.count(outcome.failures(), "failure") + ". The first: " + outcome.firstFailure());
        }
        return sample;
    }

    private static String byProcess(Sample sample) {
        return sample.cpuSeconds().keySet().stream()
                .map(name -> name.replace("-service", "") + " " + Math.round(sample.cpuMicrosOf(name)))
                .collect(Collectors.joining(", "));
    }

    boolean isWanted(Side side) {
        return wanted.matcher(side.name()).find();
    }

    /** A finding that lacks a side is left out. */
    void find(
            String name, String unit, Spread roost, String otherName, Spread other, Finding.Kind kind, double target) {
        if (roost.rounds().length > 0 && other.rounds().length > 0) {
            report.add(new Finding(name, unit, roost, otherName, other, kind, target));
        }
    }

    void say(String line) {
        log.printf(Locale.ROOT, "%4d s  %s%n", TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start), line);
        log.flush();
    }

    Sizes sizes() {
        return sizes;
    }

    Report report() {
        return report;
    }

    private static Duration scaled(Duration length, double share) {
        return Duration.ofNanos((long) ((double) length.toNanos() * share));
    }
}
