package dev.roost.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.faults.history.Promise;
import dev.roost.system.faults.history.Span;
import dev.roost.system.faults.history.Violation;
import dev.roost.system.faults.items.Appenders;
import dev.roost.system.faults.workload.Traffic;
import dev.roost.system.faults.workload.Workload;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What the scenarios print, and the check that ends each of them. */
final class Figures {
    private static final int MOST_SHOWN = 20;

    private Figures() {}

    static void print(String format, Object... values) {
        System.out.printf(
                Locale.ROOT, "[faults %6.1f s] %s%n", Span.now() / 1e9, String.format(Locale.ROOT, format, values));
    }

    static void print(String what, Traffic traffic) {
        print("%s: %s%s", what, traffic, traffic.errors().isEmpty() ? "" : "; " + traffic.errors());
    }

    /** Fails the test unless the audit finds that every promise was kept. */
    static void expectPromisesKept(Workload workload) {
        List<Violation> violations = workload.audit();
        print("history so far: %s; violations: %s", workload, byPromise(violations));
        assertThat(violations.stream().limit(MOST_SHOWN))
                .as("violations with seed %d", Size.SEED)
                .isEmpty();
    }

    static void expectLinearizable(Appenders appenders) {
        List<String> violations = appenders.audit();
        print("KV items: %s; %d violations", appenders, violations.size());
        assertThat(violations.stream().limit(MOST_SHOWN))
                .as("violations with seed %d", Size.SEED)
                .isEmpty();
    }

    static Map<Promise, Long> byPromise(List<Violation> violations) {
        return violations.stream()
                .collect(Collectors.groupingBy(Violation::promise, TreeMap::new, Collectors.counting()));
    }
}
