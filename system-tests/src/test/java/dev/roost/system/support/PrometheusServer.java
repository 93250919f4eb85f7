package dev.roost.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.embedded.Ports;
import dev.roost.embedded.Server;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A real Prometheus on loopback. Every path is given, since a distribution's build has defaults of its own. */
public abstract class PrometheusServer extends Server {
    protected final Api api = Api.anonymous("http://" + Ports.LOOPBACK + ":" + port());

    protected PrometheusServer(Path folder) {
        super(folder, "prometheus", Ports.free());
    }

    /** The contents of {@code prometheus.yaml}. Files that it names go in {@code home}. */
    protected abstract Object configuration(Path home) throws IOException;

    /** The series that a query returns now. */
    public List<JsonNode> query(String query) {
        JsonNode reply = api.get("/api/v1/query?query=" + URLEncoder.encode(query, UTF_8))
                .expect(200)
                .json();
        return reply.at("/data/result").valueStream().toList();
    }

    @Override
    protected ProcessBuilder prepare() throws IOException {
        Path home = Files.createDirectories(home());
        Path config = home.resolve("prometheus.yaml");
        YAMLMapper.shared().writeValue(config, configuration(home));
        return new ProcessBuilder(
                "prometheus",
                "--web.page-title=" + mark(),
                "--web.listen-address=" + Ports.LOOPBACK + ":" + port(),
                "--config.file=" + config,
                "--storage.tsdb.path=" + home.resolve("data"));
    }

    @Override
    protected boolean serves() {
        return api.passes("/-/ready");
    }
}
