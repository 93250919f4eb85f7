package dev.roost.system.chart;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.roost.system.support.Command;
import dev.roost.system.support.Service;
import dev.roost.system.support.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A service ignores a variable that it does not know, so a misspelt or retired one would pass every other test. */
@Tag("long")
class SettingsIT {
    private static final String PROPERTIES = "org.springframework.boot.context.properties.ConfigurationProperties";
    /** A placeholder in YAML, or a whole string constant in a class. */
    private static final Pattern PROPERTY = Pattern.compile("(?<=\\$\\{|\\x01\\x00(?s:.))roost\\.[a-z.-]+");

    private static final Map<String, Set<String>> KNOWN = new HashMap<>();

    @BeforeAll
    static void readTheJars() throws IOException {
        Path lib = Command.CHECKOUT.resolve("cli/target/roost/lib");
        Set<String> common;
        try (Stream<Path> jars = Files.list(lib)) {
            common = settingsIn(jars.filter(jar -> jar.toString().matches(".*/common(-.*)?\\.jar"))
                    .findFirst()
                    .orElseThrow());
        }
        for (Service service : Service.values()) {
            Set<String> own = settingsIn(lib.resolve(service.module() + ".jar"));
            own.addAll(common);
            KNOWN.put(service.module(), own);
        }
        assertThat(KNOWN.get("gateway"))
                .contains("ROOST_API_KEY")
                .doesNotContain("ROOST_POSTGRES_URL", "ROOST_REQUESTS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rollout.strategy=rolling", "rollout.controller=argo", ValuesIT.OUTSIDE})
    void theChartSetsOnlyWhatEachServiceReads(String values) {
        List<JsonNode> workloads = Manifests.of(values).all("Deployment", "Rollout");
        assertThat(workloads).hasSize(5);
        for (JsonNode workload : workloads) {
            JsonNode container = Manifests.container(workload);
            assertThat(container
                            .path("env")
                            .valueStream()
                            .map(each -> each.path("name").asString()))
                    .as(Manifests.name(workload))
                    .isSubsetOf(KNOWN.get(container.at("/args/1").asString()));
        }
    }

    @Test
    void theImageSetsOnlyWhatEveryServiceReads() throws IOException {
        List<String> names = Pattern.compile("ROOST_\\w+")
                .matcher(Files.readString(Command.CHECKOUT.resolve("Dockerfile")))
                .results()
                .map(name -> name.group())
                .toList();
        assertThat(KNOWN.values()).allSatisfy(known -> assertThat(known).containsAll(names));
    }

    @Test
    void theComposeFileIsValidNeedsItsSecretsAndSetsOnlyWhatEachServiceReads() {
        List<String> config = List.of("docker-compose", "--env-file=/dev/null", "config");
        assertThat(Tool.run(Map.of(), "", config).expect(1).err()).contains("set it in .env");

        Map<String, String> secrets = Map.of(
                "ROOST_API_KEY", "a",
                "ROOST_INTERNAL_TOKEN", "b",
                "ROOST_POSTGRES_PASSWORD", "c",
                "ROOST_CASSANDRA_PASSWORD", "d");
        JsonNode services = Manifests.YAML
                .readTree(Tool.run(secrets, "", config).expect(0).out())
                .path("services");
        KNOWN.forEach((service, known) -> {
            assertThat(services.path(service).at("/command/1").asString()).isEqualTo(service);
            assertThat(services.path(service).path("environment").propertyNames())
                    .isNotEmpty()
                    .isSubsetOf(known);
        });
    }

    /** The components of its settings records, and the properties that it reads by name. */
    private static Set<String> settingsIn(Path path) throws IOException {
        Set<String> names = new HashSet<>();
        try (JarFile jar = new JarFile(path.toFile())) {
            for (JavaClass type : new ClassFileImporter().importJar(jar)) {
                type.tryGetAnnotationOfType(PROPERTIES)
                        .flatMap(annotation -> annotation.get("value"))
                        .ifPresent(prefix ->
                                type.getFields().forEach(field -> names.add(variable(prefix + "." + field.getName()))));
            }
            for (JarEntry entry : Collections.list(jar.entries())) {
                String bytes = new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1);
                // The names of meters look just the same.
                if (!bytes.contains("io/micrometer")) {
                    PROPERTY.matcher(bytes).results().forEach(property -> names.add(variable(property.group())));
                }
            }
        }
        return names;
    }

    private static String variable(String property) {
        return property.replaceAll("(?<=[a-z])(?=[A-Z])|[.-]", "_").toUpperCase(Locale.ROOT);
    }
}
