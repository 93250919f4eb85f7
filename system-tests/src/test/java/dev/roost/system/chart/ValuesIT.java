package dev.roost.system.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.support.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What values turn into, with no cluster. */
@Tag("long")
class ValuesIT {
    static final String OUTSIDE = "postgres.host=db.example,postgres.port=6432,postgres.caSecret=db-ca,"
            + "postgres.parameters.ApplicationName=a&b,secrets.postgresPassword.name=db,"
            + "cassandra.contactPoints={a.example:9142,b.example:9142},cassandra.caSecret=ring-ca,"
            + "secrets.cassandraPassword.name=ring";

    @Test
    void chartPassesLint() {
        Tool.run(Map.of(), "", List.of("helm", "lint", "--strict", "helm/roost"))
                .expect(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rollout.strategy=canary,rollout.gateway.candidateTag=v2,rollout.gateway.weight=150 | /rollout/gateway/weight
            rollout.fanout-service.weight=-1 | /rollout/fanout-service/weight
            colour=red | 'colour'
            rollout.timeline-service.wieght=5 | 'wieght'
            workloads.gateway.autoscaling.max=5 | 'max'
            rollout.strategy=recreate | /rollout/strategy
            rollout.argo.weights={5,150} | /rollout/argo/weights/1
            rollout.fanout-service.pinnedUsers={a b} | /rollout/fanout-service/pinnedUsers/0
            postgres.parameters.password=secret | password
            cassandra.contactPoints={no-port} | /cassandra/contactPoints/0
            httpRoute.enabled=true | /httpRoute/parentRefs
            rollout.gateway.candidateTag=v2 | needs rollout.strategy canary or blueGreen
            rollout.strategy=canary,rollout.gateway.weight=5 | must be 0 when there is no candidateTag
            rollout.strategy=blueGreen,rollout.gateway.candidateTag=v2,rollout.gateway.weight=5 | must be 0 or 100
            rollout.controller=argo,rollout.gateway.stableTrack=blue | Argo decides
            rollout.gateway.pinnedUsers={alice} | needs httpRoute.enabled
            workloads.gateway.replicas=11 | above its autoscaling.maxReplicas
            workloads.gateway.autoscaling.backlog=5 | fanout-worker only
            settings.ROOST_PORT=1 | is set by the chart
            settings.ROOST_API_KEY=secret | is a secret
            settings.ROOST_API_KEYS=secret | is a secret
            postgres.host=db.example | needs secrets.postgresPassword.name
            cassandra.contactPoints={a.example:9042} | needs secrets.cassandraPassword.name
            cassandra.tls=true | the trial database has no TLS
            """)
    void badValuesAreRefusedWithTheirCause(String values, String cause) {
        assertThat(Manifests.render(values).expect(1).err()).contains(cause);
    }

    @Test
    void outsideDatabasesGetTheirAddressesCertificatesAndSecrets() {
        Manifests chart = Manifests.of(OUTSIDE);

        assertThat(setting(chart, "fanout-worker", "ROOST_POSTGRES_URL"))
                .isEqualTo("jdbc:postgresql://db.example:6432/roost?ApplicationName=a%26b"
                        + "&sslmode=verify-full&sslrootcert=%2Fetc%2Froost%2Fca%2Fca.crt");
        assertThat(setting(chart, "kv-store-service-stable", "ROOST_CASSANDRA_CONTACT_POINTS"))
                .isEqualTo("a.example:9142,b.example:9142");
        assertThat(setting(chart, "kv-store-service-stable", "ROOST_CASSANDRA_TLS"))
                .isEqualTo("true");
        assertThat(chart.get("Deployment", "kv-store-service-stable").findValuesAsString("secretName"))
                .containsExactly("ring-ca");
        assertThat(chart.get("Secret", "generated").path("data").propertyNames())
                .containsExactly("api-key", "internal-token");
        assertThat(chart.get("NetworkPolicy", "kv-store-service").at("/spec/egress/1"))
                .hasToString("{\"ports\":[{\"port\":9142}]}");
    }

    @Test
    void theGatewayAloneGetsTheSecretsOfTokensAndMayReachTheIssuer() {
        Manifests chart = Manifests.of("secrets.jwtSecret.name=login,secrets.apiKeys.name=keys,"
                + "settings.ROOST_JWT_ISSUER_URI=https://login.example:8443/realms/app");

        assertThat(chart.get("Deployment", "gateway-stable").findValuesAsString("key"))
                .containsExactlyInAnyOrder("api-key", "api-keys", "internal-token", "jwt-secret");
        assertThat(chart.get("Deployment", "timeline-service-stable").findValuesAsString("key"))
                .containsExactly("internal-token");
        assertThat(chart.get("NetworkPolicy", "gateway").at("/spec/egress/4"))
                .hasToString("{\"ports\":[{\"port\":8443}]}");
    }

    @Test
    void settingsAndOverridesReachPodsAsWritten() {
        Manifests chart = Manifests.of(
                "settings.ROOST_CELEBRITY_FOLLOWERS=1000000,slo.statusPage=false",
                "settings.ROOST_HOME_TTL=3d,workloads.gateway.autoscaling.enabled=false");

        assertThat(setting(chart, "fanout-worker", "ROOST_CELEBRITY_FOLLOWERS")).isEqualTo("1000000");
        assertThat(setting(chart, "fanout-worker", "ROOST_HOME_TTL")).isEqualTo("3d");
        assertThat(setting(chart, "fanout-worker", "ROOST_DRAIN_DELAY")).isEqualTo("0s");
        assertThat(setting(chart, "gateway-stable", "ROOST_STATUS_PAGE")).isEqualTo("false");
        assertThat(chart.all("Deployment"))
                .filteredOn(deployment -> deployment.path("spec").has("replicas"))
                .extracting(Manifests::name)
                .containsExactly("gateway-stable");
    }

    @Test
    void aDrainOutlastsAnOldConfigMapAndFitsTheGracePeriod() {
        Manifests chart = Manifests.of();
        for (JsonNode deployment : chart.all("Deployment")) {
            String name = Manifests.name(deployment);
            int drain =
                    Integer.parseInt(setting(chart, name, "ROOST_DRAIN_DELAY").replace("s", ""));
            assertThat(deployment
                            .at("/spec/template/spec/terminationGracePeriodSeconds")
                            .asInt())
                    .isGreaterThan(drain + 15);
            if (name.contains("-service-")) {
                assertThat(drain).isGreaterThan(90);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0,gateway-stable", "50,gateway-canary gateway-stable", "100,gateway-canary"})
    void withNoRouteAGatewayCanaryJoinsTheService(int weight, String deployments) {
        Manifests chart = Manifests.of(
                "rollout.strategy=canary,rollout.gateway.candidateTag=v2,rollout.gateway.weight=" + weight);
        assertThat(chart.behind("gateway")).containsExactlyInAnyOrder(deployments.split(" "));
    }

    @Test
    void networkPoliciesAllowTheArchitecturesArrowsAndNoOthers() {
        Manifests chart = Manifests.of();
        List<String> leaving = new ArrayList<>();
        List<String> arriving = new ArrayList<>();
        for (JsonNode policy : chart.all("NetworkPolicy")) {
            String own = component(policy.at("/spec"));
            assertThat(policy.at("/spec/policyTypes")).hasToString("[\"Ingress\",\"Egress\"]");
            for (JsonNode rule : policy.at("/spec/egress")) {
                rule.path("to").forEach(peer -> leaving.add(own + ">" + component(peer) + port(rule)));
            }
            for (JsonNode rule : policy.at("/spec/ingress")) {
                assertThat(rule.has("from") || own.equals("gateway")).isTrue();
                rule.path("from").forEach(peer -> arriving.add(component(peer) + ">" + own + port(rule)));
            }
        }
        assertThat(leaving)
                .containsExactlyInAnyOrder(
                        "test>gateway:8080",
                        "gateway>fanout-service:8081",
                        "gateway>timeline-service:8082",
                        "gateway>kv-store-service:8083",
                        "fanout-service>kv-store-service:8083",
                        "fanout-service>postgres:5432",
                        "fanout-worker>kv-store-service:8083",
                        "fanout-worker>postgres:5432",
                        "timeline-service>kv-store-service:8083",
                        "kv-store-service>cassandra:9042");
        assertThat(arriving)
                .filteredOn(arrow -> !arrow.matches("scraper>.*:management"))
                .containsExactlyInAnyOrderElementsOf(leaving);
    }

    private static String component(JsonNode peer) {
        return peer.at("/podSelector/matchLabels")
                .path("app.kubernetes.io/component")
                .asString("scraper");
    }

    private static String port(JsonNode rule) {
        return ":" + String.join(",", rule.findValuesAsString("port"));
    }

    private static String setting(Manifests chart, String deployment, String name) {
        return chart.value(Manifests.named(
                Manifests.container(chart.get("Deployment", deployment)).path("env"), name));
    }
}
