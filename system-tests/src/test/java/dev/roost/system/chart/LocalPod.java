package dev.roost.system.chart;

import static java.util.Objects.requireNonNull;

import dev.roost.embedded.Ports;
import dev.roost.embedded.PrivateFiles;
import dev.roost.embedded.Server;
import dev.roost.system.support.Api;
import dev.roost.system.support.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A pod template as a local process. Only cluster names, ports and paths are changed, to loopback and a folder. */
final class LocalPod extends Server {
    private final JsonNode template;
    private final JsonNode container;
    private final ObjectNode labels;
    private final Map<String, Integer> ports = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();

    LocalPod(Path folder, String name, JsonNode workload) {
        super(folder, name, 0);
        template = workload.at("/spec/template");
        container = Manifests.container(workload);
        labels = (ObjectNode) template.at("/metadata/labels").deepCopy();
        container
                .path("ports")
                .forEach(port -> ports.put(port.path("containerPort").asString(), Ports.free()));
    }

    /** They may be changed, as a running pod's may. */
    ObjectNode labels() {
        return labels;
    }

    /** The local address of a named container port. */
    String address(String portName) {
        String port = Manifests.named(container.path("ports"), portName)
                .path("containerPort")
                .asString();
        return Ports.LOOPBACK + ":" + requireNonNull(ports.get(port));
    }

    /** Brings the volumes up to date, as the kubelet does for each pod in its own time. */
    void mount(Manifests live, UnaryOperator<String> names) {
        for (JsonNode mount : container.path("volumeMounts")) {
            JsonNode volume = Manifests.named(
                    template.at("/spec/volumes"), mount.path("name").asString());
            String path = mount.path("mountPath").asString();
            if (volume.has("configMap")) {
                live.get("ConfigMap", volume.at("/configMap/name").asString())
                        .path("data")
                        .forEachEntry((key, text) -> write(path + "/" + key, names.apply(text.asString())));
            }
            volume.at("/downwardAPI/items")
                    .forEach(item -> write(path + "/" + item.path("path").asString(), label(item)));
        }
    }

    void launch(Manifests live, UnaryOperator<String> names) {
        mount(live, names);
        for (JsonNode variable : container.path("env")) {
            JsonNode source = variable.path("valueFrom");
            String value = source.has("fieldRef") ? label(source) : names.apply(local(live.value(variable)));
            environment.put(variable.path("name").asString(), value);
        }
        start();
    }

    private String local(String value) {
        if (value.equals("0.0.0.0")) {
            return Ports.LOOPBACK;
        }
        return value.startsWith("/") ? home() + value : ports.containsKey(value) ? "" + ports.get(value) : value;
    }

    private String label(JsonNode source) {
        String path = source.at("/fieldRef/fieldPath").asString();
        return labels.required(path.replaceFirst("^metadata\\.labels\\['(.*)']$", "$1"))
                .asString();
    }

    private void write(String path, String text) {
        Path file = Path.of(home() + path);
        try {
            PrivateFiles.write(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected ProcessBuilder prepare() {
        List<String> command = new ArrayList<>();
        command.add(Command.CHECKOUT.resolve("cli/target/roost/bin/roost").toString());
        container.path("args").forEach(argument -> command.add(argument.asString()));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().putAll(environment);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("ROOST_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Droost.server=" + mark());
        return builder;
    }

    /** Whether all three of its probes pass. */
    @Override
    protected boolean serves() {
        return passes("startupProbe") && passes("livenessProbe") && passes("readinessProbe");
    }

    boolean passes(String probe) {
        JsonNode get = container.required(probe).required("httpGet");
        return Api.anonymous("http://" + address(get.path("port").asString()))
                .passes(get.path("path").asString());
    }
}
