package dev.roost.embedded;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.yaml.snakeyaml.Yaml;

/** One node of a {@link Ring}, in a JVM of its own. It asks for a password, and syncs each write before it answers. */
public final class Cassandra extends Server {
    public static final String USER = "roost";

    private static final List<String> JVM_OPTIONS = List.of(
            "-Xms256m",
            "-Xmx640m",
            "-XX:MaxDirectMemorySize=512m",
            "-XX:+UseG1GC",
            // An idle node gives its heap back.
            "-XX:G1PeriodicGCInterval=10000",
            "-XX:MinHeapFreeRatio=20",
            "-XX:MaxHeapFreeRatio=40",
            "-XX:+ExitOnOutOfMemoryError",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.net.preferIPv4Stack=true",
            "-Dcassandra-foreground=true",
            "-Dcassandra.skip_wait_for_gossip_to_settle=0",
            "-Dcassandra.ring_delay_ms=3000");
    /**
     * Cassandra's idle workers look for tasks in naps of 10 microseconds, and on a small machine those wake-ups slow every
     * other process. Where there is a Linux to tell, this lets a nap run 200 microseconds over.
     */
    private static final List<String> WITH_LAZY_TIMERS =
            List.of("/bin/sh", "-c", "{ echo 200000 >/proc/$$/timerslack_ns; } 2>/dev/null; exec \"$@\"", "sh");

    private static final List<String> OPENED_PACKAGES = List.of(
            "java.base/jdk.internal.misc",
            "java.base/jdk.internal.ref",
            "java.base/sun.nio.ch",
            "java.base/java.io",
            "java.base/java.nio",
            "java.base/java.lang",
            "java.base/java.lang.reflect",
            "java.base/java.util",
            "java.base/java.util.concurrent",
            "java.base/java.util.concurrent.atomic",
            "java.rmi/sun.rmi.registry");

    private final String host;
    private final int ringSize;
    private final String password;
    private final Map<String, Object> config = new LinkedHashMap<>();
    private final List<String> extraJvmOptions = new ArrayList<>();

    Cassandra(Path folder, String name, String host, int port, int ringSize, String password) {
        super(folder, name, port);
        this.host = host;
        this.ringSize = ringSize;
        this.password = password;
        config.putAll(Map.of("listen_address", host, "rpc_address", host, "native_transport_port", port));
    }

    /** Adds or overrides a {@code cassandra.yaml} setting, from the next start on. Maps and lists may be nested. */
    public Cassandra set(String name, Object value) {
        config.put(name, value);
        return this;
    }

    /** Adds or overrides an option of the JVM, from the next start on. */
    public Cassandra jvmOption(String option) {
        extraJvmOptions.add(option);
        return this;
    }

    public String host() {
        return host;
    }

    @Override
    protected ProcessBuilder prepare() throws IOException {
        Path installation = installation();
        List<String> command = new ArrayList<>(WITH_LAZY_TIMERS);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Droost.server=" + mark());
        command.addAll(JVM_OPTIONS);
        command.addAll(CROWDED_JVM);
        OPENED_PACKAGES.forEach(name -> command.add("--add-opens=" + name + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-javaagent:" + installation.resolve("lib/jamm.jar"),
                "-Djava.io.tmpdir=" + emptyTemporaryFolder(),
                "-Dcassandra.config=" + writeConfig().toUri(),
                "-Dcassandra.storagedir=" + home(),
                "-Dcassandra.system_auth.default_rf=" + ringSize,
                "-Dcassandra.shutdown_announce_in_ms=" + (ringSize == 1 ? 0 : 1000),
                "-Droost.ring=" + ringSize));
        command.addAll(extraJvmOptions);
        command.addAll(List.of(
                "-cp",
                installation.resolve("classes") + File.pathSeparator + installation.resolve("lib/*"),
                "dev.roost.embedded.node.CassandraNode"));
        ProcessBuilder builder = new ProcessBuilder(command).directory(home().toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("ROOST_"));
        builder.environment().putAll(Map.of("NODE_USER", USER, "NODE_PASSWORD", password));
        return builder;
    }

    @Override
    protected boolean serves() {
        return Ports.accepts(host, port());
    }

    private Path writeConfig() throws IOException {
        try (InputStream shared = Cassandra.class.getResourceAsStream("cassandra.yaml")) {
            Map<String, Object> all = new Yaml().load(shared);
            all.put("commitlog_disk_access_mode", takesDirectWrites() ? "direct" : "legacy");
            all.putAll(config);
            Path file = home().resolve("cassandra.yaml");
            PrivateFiles.write(file, new Yaml().dumpAsMap(all));
            return file;
        }
    }

    /** Writing the commit log past the page cache saves a third of a bulk write's CPU time. Not every file system can. */
    private boolean takesDirectWrites() throws IOException {
        return List.of("ext4", "xfs").contains(Files.getFileStore(home()).type());
    }

    /** Native libraries are unpacked here at each start, and a killed node leaves its copies behind. */
    private Path emptyTemporaryFolder() throws IOException {
        Path folder = PrivateFiles.folder(home().resolve("tmp"));
        FileUtils.cleanDirectory(folder.toFile());
        return folder;
    }

    /** The build puts Cassandra next to this module's jar or classes. */
    private static Path installation() {
        URI code = URI.create(Cassandra.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        Path folder = Path.of(code).resolveSibling("cassandra");
        if (!Files.isDirectory(folder)) {
            throw new StartFailure("Cassandra is missing from " + folder + ". Build Roost again.");
        }
        return folder;
    }
}
