package dev.roost.system.slo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.chart.Manifests;
import dev.roost.system.support.Command;
import dev.roost.system.support.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** The rendered rules, under {@code promtool test rules}. */
@Tag("long")
class RulesIT {
    private static final int THREE_DAYS = 3 * 24 * 60;
    private static final double BUDGET = 1e-4;
    private static final Rendered DEFAULTS = Rendered.with();

    private static DoubleUnaryOperator during(int from, int to, double value) {
        return minute -> minute > from && minute <= to ? value : 0;
    }

    /** Five bad minutes page. Once they are over a ticket is left, until the short windows have forgotten them. */
    private static Scenario outage(String alert, Scenario scenario) {
        return scenario.firingAt(60)
                .firingAt(65, alert + " page")
                .firingAt(105, alert + " ticket")
                .firingAt(430);
    }

    private static Stream<Scenario> objectives() {
        String page = "RoostAvailability page";
        String ticket = "RoostAvailability ticket";
        return Stream.of(
                outage("RoostAvailability", new Scenario("errors").errors(during(60, 65, 1))),
                outage("RoostReadLatency", new Scenario("slow reads").slow("read", "0.25", during(60, 65, 1))),
                outage("RoostWriteLatency", new Scenario("slow writes").slow("write", "1.0", during(60, 65, 1))),
                outage(
                        "RoostPublishLag",
                        new Scenario("late publishing").gauge("roost_publish_lag_seconds{}", during(60, 65, 5.1))),
                outage(
                        "RoostDeliveryLag",
                        new Scenario("late delivery").gauge("roost_delivery_lag_seconds{}", during(60, 65, 61))),
                new Scenario("a fast burn pages once an hour's rate is past 14.4")
                        .errors(during(THREE_DAYS, THREE_DAYS + 60, 20 * BUDGET))
                        .firingAt(THREE_DAYS + 40)
                        .firingAt(THREE_DAYS + 55, page)
                        .firingAt(THREE_DAYS + 70),
                new Scenario("a rate of 7 pages").errors(minute -> 7 * BUDGET).firingAt(20, page, ticket),
                new Scenario("a rate of 5 is a ticket")
                        .errors(minute -> 5 * BUDGET)
                        .firingAt(20, ticket),
                new Scenario("a rate of 1.2 is a ticket")
                        .errors(minute -> 1.2 * BUDGET)
                        .firingAt(20, ticket)
                        .budgetLeftAt(20, "availability", -20),
                new Scenario("just within every objective")
                        .errors(minute -> 0.9 * BUDGET)
                        .slow("read", "0.25", minute -> 0.0008)
                        .slow("write", "1.0", minute -> 0.0007)
                        .gauge("roost_publish_lag_seconds{}", minute -> 5)
                        .gauge("roost_delivery_lag_seconds{}", minute -> 60)
                        .firingAt(20)
                        .budgetLeftAt(20, "availability", 10)
                        .budgetLeftAt(20, "read-latency", 20)
                        .budgetLeftAt(20, "write-latency", 30)
                        .budgetLeftAt(20, "publish-lag", 100),
                new Scenario("the rules follow the values")
                        .with("slo.availability=99.9")
                        .with("slo.readLatency=300ms")
                        .errors(minute -> 7 * BUDGET)
                        .slow("read", "0.3", minute -> 0.5)
                        .firingAt(20, "RoostReadLatency page", "RoostReadLatency ticket"),
                new Scenario("pods without the limit's bucket are not slow")
                        .counter(
                                "roost_request_duration_seconds_count{service=\"gateway\", kind=\"read\", pod=\"old\"}",
                                minute -> 1)
                        .firingAt(20),
                new Scenario("refusals, probes, inner errors and other releases spend nothing")
                        .counter(Scenario.REQUESTS.formatted("read", "refused"), minute -> 1)
                        .counter(Scenario.REQUESTS.formatted("other", "error"), minute -> 1)
                        .counter(
                                Scenario.REQUESTS.formatted("read", "error").replace("gateway", "timeline-service"),
                                minute -> 1)
                        .counter(
                                Scenario.REQUESTS.formatted("read", "error").replace("{", "{job=\"other\", "),
                                minute -> 1)
                        .firingAt(20)
                        .budgetLeftAt(20, "availability", 100),
                new Scenario("no traffic").without("roost_request").firingAt(20));
    }

    private static Scenario incident(String selector, DoubleUnaryOperator value, String alert) {
        return new Scenario(alert)
                .gauge(selector, value)
                .firingAt(10)
                .firingAt(19, alert)
                .firingAt(21);
    }

    private static Stream<Scenario> components() {
        DoubleUnaryOperator one = during(10, 20, 1);
        DoubleUnaryOperator unknown = during(10, 20, Double.NaN);
        return Stream.of(
                incident("roost_rebuild_required{}", one, "RoostRebuildRequired page"),
                incident("roost_failing_jobs{}", one, "RoostJobsFailing ticket").firingAt(13),
                incident("roost_rollout_file_bad{}", one, "RoostRolloutFileBad ticket"),
                incident(Scenario.ejected(), one, "RoostCanaryEjected ticket timeline-service"),
                incident(
                        "roost_kv_reachable_nodes{}",
                        minute -> 1 - one.applyAsDouble(minute),
                        "RoostCassandraUnreachable page"),
                incident("roost_failing_jobs{}", unknown, "RoostPostgresUnreachable page")
                        .gauge("roost_publish_lag_seconds{}", unknown)
                        .gauge("roost_delivery_lag_seconds{}", unknown)
                        .budgetLeftAt(21, "delivery-lag", 100),
                new Scenario("one instance that is cut off from PostgreSQL hides nothing")
                        .gauge("roost_failing_jobs{pod=\"cut\"}", minute -> Double.NaN)
                        .gauge("roost_publish_lag_seconds{pod=\"cut\"}", minute -> Double.NaN)
                        .gauge("roost_failing_jobs{}", minute -> 2)
                        .gauge("roost_publish_lag_seconds{}", minute -> 9)
                        .firingAt(10, "RoostJobsFailing ticket", "RoostPublishLag page"),
                new Scenario("a service is down, though up in another release")
                        .without(Scenario.up("kv-store-service"))
                        .gauge("roost_up{job=\"other\", service=\"kv-store-service\"}", minute -> 1)
                        .firingAt(1)
                        .firingAt(3, "RoostServiceDown page kv-store-service"),
                new Scenario("no series at all")
                        .without("roost_")
                        .firingAt(
                                3,
                                Scenario.SERVICES.stream()
                                        .map(service -> "RoostServiceDown page " + service)
                                        .toArray(String[]::new)));
    }

    static Stream<Scenario> scenarios() {
        return Stream.concat(objectives(), components());
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void exactlyTheExpectedAlertsFire(Scenario scenario, @TempDir Path folder) {
        Rendered chart = scenario.values.isEmpty() ? DEFAULTS : Rendered.with(scenario.values.toArray(String[]::new));
        Path test = folder.resolve("test.json");
        JsonMapper.shared()
                .writeValue(test, scenario.testFile(chart.writeRules(folder).toString()));

        assertThat(Tool.run(Map.of(), "", List.of("promtool", "test", "rules", test.toString()))
                        .expect(0)
                        .out())
                .contains("SUCCESS");
    }

    @Test
    void everyAlertFiresInSomeScenario() {
        assertThat(DEFAULTS.alerts()
                        .map(alert -> alert.required("alert").stringValue() + " "
                                + alert.at("/labels/severity").stringValue()))
                .containsExactlyInAnyOrderElementsOf(scenarios()
                        .flatMap(scenario -> scenario.fired.stream())
                        .distinct()
                        .toList());
    }

    @Test
    void everyAlertLinksToItsRunbookAndEveryRunbookHasAnAlert() throws IOException {
        List<String> sections = Files.readAllLines(Command.CHECKOUT.resolve("docs/runbooks.md")).stream()
                .filter(line -> line.startsWith("## "))
                .map(line -> "docs/runbooks.md#" + line.substring(3).toLowerCase(Locale.ROOT))
                .toList();

        assertThat(DEFAULTS.alerts()
                        .map(alert -> alert.at("/annotations/runbook_url").stringValue())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(sections);
    }

    @Test
    void theOperatorGetsTheSameRules() {
        assertThat(Manifests.of("monitoring.podMonitor.enabled=true")
                        .get("PrometheusRule", "rules")
                        .required("spec"))
                .isEqualTo(DEFAULTS.ruleFile());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "availability=100",
                "availability=0.9999",
                "readLatency=250",
                "publishLag=0s",
                "freshness=null",
                "uptime=99"
            })
    void aBadObjectiveIsRefusedByName(String value) {
        assertThat(Manifests.render("slo." + value).expect(1).err()).contains(value.substring(0, value.indexOf('=')));
    }
}
