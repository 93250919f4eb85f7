package dev.roost.system.chart;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.embedded.Server;
import dev.roost.system.support.Api;
import dev.roost.system.support.Command;
import dev.roost.system.support.Tool;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Stands in for the kubelet and the cluster's DNS: it runs pods, and leads each Service to those that it selects. */
final class LocalNode implements AutoCloseable {
    private static final Pattern SERVICE = Pattern.compile("([a-z+]+://)(roost-[a-z-]+)(?:\\.[a-z]+\\.svc)?:(\\d+)");

    private final Path folder;
    private final String postgres;
    private final Map<String, LocalPod> pods = new ConcurrentHashMap<>();

    /** {@code postgres} is the address of the server that plays the trial database. */
    LocalNode(Path folder, String postgres) {
        this.folder = folder;
        this.postgres = postgres;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    LocalPod add(String name, JsonNode workload) {
        pods.put(name, new LocalPod(folder, name, workload));
        return pod(name);
    }

    LocalPod pod(String name) {
        return requireNonNull(pods.get(name), name);
    }

    Collection<LocalPod> pods() {
        return pods.values();
    }

    /** Starts every pod, and waits until its probes pass. */
    void start(Manifests live) {
        pods().forEach(pod -> pod.launch(live, text -> resolve(live, text)));
        pods().forEach(Server::awaitReady);
    }

    /** Lets a change reach these pods' volumes. */
    void sync(Manifests live, String... names) {
        List.of(names).forEach(name -> pod(name).mount(live, text -> resolve(live, text)));
    }

    /** The gateway, as the test pod reaches it. */
    Api api(Manifests live, JsonNode testPod) {
        Map<String, String> environment = environment(live, testPod);
        return Api.withKey(
                requireNonNull(environment.get("ROOST_URL")), requireNonNull(environment.get("ROOST_API_KEY")));
    }

    Command.Result run(Manifests live, JsonNode testPod) {
        List<String> command = testPod.at("/spec/containers/0/command")
                .valueStream()
                .map(word -> word.asString().replace("$$", "$"))
                .toList();
        return Tool.run(environment(live, testPod), "", command);
    }

    @Override
    public void close() {
        pods().forEach(Server::kill);
    }

    private Map<String, String> environment(Manifests live, JsonNode pod) {
        Map<String, String> environment = new HashMap<>();
        pod.at("/spec/containers/0/env")
                .forEach(variable ->
                        environment.put(variable.path("name").asString(), resolve(live, live.value(variable))));
        return environment;
    }

    private String resolve(Manifests live, String text) {
        return SERVICE.matcher(text).replaceAll(url -> {
            JsonNode service = live.get("Service", url.group(2)).path("spec");
            assertThat(service.at("/ports/0/port").asString()).isEqualTo(url.group(3));
            return Matcher.quoteReplacement(
                    url.group(1) + (url.group(2).equals("roost-postgres") ? postgres : address(service)));
        });
    }

    private String address(JsonNode service) {
        List<String> addresses = pods().stream()
                .filter(pod -> Manifests.selects(service.path("selector"), pod.labels()))
                .map(pod -> pod.address(service.at("/ports/0/targetPort").asString()))
                .toList();
        assertThat(addresses).as("the pods of %s", service).hasSize(1);
        return addresses.get(0);
    }
}
