package dev.roost.cli.stack;

import dev.roost.embedded.Ports;
import dev.roost.embedded.Server;
import java.nio.file.Path;
import java.util.Map;

/** One instance of a service, started the way a container starts it: with {@code roost run}. */
public final class Service extends Server {
    /** A small heap grows only when a full collection finds it too full, so the footprint follows the live data. */
    private static final String JVM_OPTIONS =
            "-XX:+UseSerialGC -Xms96m -Xmn48m -Xmx1g " + String.join(" ", CROWDED_JVM);

    private final Role role;
    private final Address address;
    private final int managementPort = Ports.free();
    private final Map<String, String> settings;

    public Service(DataFolder folder, String name, Role role, Address address, Map<String, String> settings) {
        super(folder.path(), name, address.port());
        this.role = role;
        this.address = address;
        this.settings = settings;
    }

    int managementPort() {
        return managementPort;
    }

    @Override
    protected ProcessBuilder prepare() {
        Path command = Path.of(System.getProperty("roost.home"), "bin", "roost");
        ProcessBuilder builder = new ProcessBuilder(command.toString(), "run", role.toString());
        Map<String, String> environment = builder.environment();
        environment.putAll(settings);
        environment.put("ROOST_BIND", address.host());
        environment.put("ROOST_PORT", Integer.toString(port()));
        environment.put("ROOST_MANAGEMENT_PORT", Integer.toString(managementPort));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.merge(
                "ROOST_JAVA_OPTS", "-Droost.server=" + mark() + " " + JVM_OPTIONS, (users, ours) -> ours + " " + users);
        return builder;
    }

    @Override
    protected boolean serves() {
        return Readiness.of(new Address(address.host(), managementPort).url()).ready();
    }
}
