package dev.roost.system.support;

import static java.util.Objects.requireNonNull;

import dev.roost.embedded.Ports;
import dev.roost.embedded.Processes;
import dev.roost.embedded.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process of a service. From {@link Server}: {@code start}, {@code kill} (-9), {@code stop} (SIGTERM, and wait). */
public final class Instance extends Server {
    public static final String JAVA_OPTIONS = "ROOST_JAVA_OPTS";

    private final Service service;
    private final int managementPort = Ports.free();
    private final Map<String, String> settings = new ConcurrentHashMap<>();
    private final @Nullable TcpProxy proxy;

    Instance(Path folder, Service service, int number, boolean proxied) {
        super(folder, service.module() + "-" + number, Ports.free());
        this.service = service;
        this.proxy = proxied ? new TcpProxy(Ports.LOOPBACK, port()) : null;
        settings.put("ROOST_PORT", Integer.toString(port()));
        settings.put("ROOST_MANAGEMENT_PORT", Integer.toString(managementPort));
    }

    public Service service() {
        return service;
    }

    /** Changes settings, from the next start on. */
    public Instance set(Map<String, String> changes) {
        settings.putAll(changes);
        return this;
    }

    /** Stops it if it runs, starts it with these changes, and waits until the process is ready. */
    public void restart(Map<String, String> changes) {
        stop();
        set(changes).start();
        awaitReady();
    }

    /** Restarts it only if it was not given these settings already. */
    public void ensure(Map<String, String> wanted) {
        if (!settings.entrySet().containsAll(wanted.entrySet())) {
            restart(wanted);
        }
    }

    public void pause() {
        Processes.signal(pid(), "STOP");
    }

    public void resume() {
        Processes.signal(pid(), "CONT");
    }

    /** Sends SIGTERM, and does not wait. */
    public void terminate() {
        Processes.signal(pid(), "TERM");
    }

    /** Where its callers reach it: through its proxy, if it has one. */
    public String url() {
        return proxy == null ? directUrl() : "http://" + proxy.address();
    }

    public String directUrl() {
        return "http://" + Ports.LOOPBACK + ":" + port();
    }

    /** The hop in front of it. */
    public TcpProxy proxy() {
        return requireNonNull(proxy, "the stack has no proxies");
    }

    public Api management() {
        return Api.anonymous("http://" + Ports.LOOPBACK + ":" + managementPort);
    }

    /** The sum of a metric's series that have all these labels, each written as {@code name="value"}. */
    public double metric(String name, String... labels) {
        return management()
                .get("/metrics")
                .expect(200)
                .body()
                .lines()
                .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
                .filter(line -> Stream.of(labels).allMatch(line::contains))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    /** The output of all its starts. */
    public String log() {
        try {
            return Files.exists(logFile()) ? Files.readString(logFile()) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void remove() {
        kill();
        if (proxy != null) {
            proxy.close();
        }
    }

    @Override
    protected ProcessBuilder prepare() {
        ProcessBuilder builder = Command.builder(settings, "run", service.module());
        builder.environment().merge(JAVA_OPTIONS, "-Droost.server=" + mark(), (given, mark) -> mark + " " + given);
        return builder;
    }

    @Override
    protected boolean serves() {
        return management().passes("/readyz");
    }

    @Override
    public String toString() {
        return name();
    }
}
