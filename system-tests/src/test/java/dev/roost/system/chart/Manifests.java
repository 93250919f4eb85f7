package dev.roost.system.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.system.support.Command;
import dev.roost.system.support.Tool;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The objects of a release called "roost". Names are given and returned without that prefix. */
public record Manifests(List<JsonNode> objects) {
    static final YAMLMapper YAML = new YAMLMapper();

    /** Runs {@code helm template}, each argument being a {@code --set}. */
    public static Command.Result render(String... values) {
        List<String> command = new ArrayList<>(List.of("helm", "template", "roost", "helm/roost"));
        Stream.of(values).forEach(value -> command.add("--set=" + value));
        return Tool.run(Map.of(), "", command);
    }

    public static Manifests of(String... values) {
        return parse(render(values).expect(0).out());
    }

    static Manifests parse(String documents) {
        List<JsonNode> all =
                YAML.readerFor(JsonNode.class).<JsonNode>readValues(documents).readAll();
        return new Manifests(all.stream().filter(JsonNode::isObject).toList());
    }

    static String name(JsonNode object) {
        return shorten(object.at("/metadata/name").asString());
    }

    private static String shorten(String name) {
        return name.replaceFirst("^roost-", "");
    }

    public static JsonNode container(JsonNode workload) {
        return workload.at("/spec/template/spec/containers/0");
    }

    /** The element of a list that has this name. */
    static JsonNode named(JsonNode list, String name) {
        return list.valueStream()
                .filter(each -> each.path("name").asString().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + name + " in " + list));
    }

    static boolean selects(JsonNode selector, JsonNode labels) {
        return !selector.isEmpty() && labels.properties().containsAll(selector.properties());
    }

    public List<JsonNode> all(String... kinds) {
        return objects.stream()
                .filter(object -> Set.of(kinds).contains(object.path("kind").asString()))
                .toList();
    }

    public JsonNode get(String kind, String name) {
        return all(kind).stream()
                .filter(object -> name(object).equals(shorten(name)))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + kind + " " + name));
    }

    /** The image's tag, by Deployment, for those whose names start so. */
    Map<String, String> tags(String prefix) {
        return all("Deployment").stream()
                .filter(deployment -> name(deployment).startsWith(prefix))
                .collect(Collectors.toMap(
                        Manifests::name,
                        deployment ->
                                container(deployment).path("image").asString().replace("roost:", "")));
    }

    /** The Deployments whose pods a Service leads to. */
    List<String> behind(String service) {
        JsonNode selector = get("Service", service).at("/spec/selector");
        return all("Deployment").stream()
                .filter(deployment -> selects(selector, deployment.at("/spec/template/metadata/labels")))
                .map(Manifests::name)
                .toList();
    }

    JsonNode rolloutFile() {
        return YAML.readTree(
                get("ConfigMap", "rollout").at("/data/rollout.yaml").asString());
    }

    /** A variable's value, as the container would see it. */
    String value(JsonNode variable) {
        JsonNode reference = variable.at("/valueFrom/secretKeyRef");
        if (reference.isMissingNode()) {
            return variable.required("value").asString();
        }
        JsonNode data = get("Secret", reference.path("name").asString()).path("data");
        return new String(
                Base64.getDecoder()
                        .decode(data.required(reference.path("key").asString()).asString()),
                UTF_8);
    }
}
