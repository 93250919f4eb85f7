package dev.roost.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** PostgreSQL on loopback. It asks for a password, and syncs each commit to disk before it answers. */
public final class Postgres extends Server {
    public static final String USER = "roost";
    private static final String LOCK_FILE = "postmaster.pid";
    private static final int LOCK_FILE_STATUS_LINE = 7;

    private final String password;
    private final Map<String, String> config = new TreeMap<>(Map.of(
            "listen_addresses", Ports.LOOPBACK,
            "unix_socket_directories", "",
            "fsync", "on",
            "synchronous_commit", "on",
            "max_connections", "200",
            "shared_buffers", "64MB",
            "wal_buffers", "8MB",
            "max_wal_size", "2GB",
            "timezone", "UTC",
            "log_timezone", "UTC"));

    /** The password is set when the folder is first used. */
    public Postgres(Path folder, int port, String password) {
        super(folder, "postgres", port);
        this.password = password;
        // initdb puts its own path into a shell command, inside double quotes.
        if (StringUtils.containsAny(home().toString(), "$`\"\\")) {
            throw new StartFailure("PostgreSQL cannot run from " + home()
                    + ". Use a data folder whose path has none of $ ` \" and \\.");
        }
    }

    /** Adds or overrides a {@code postgresql.conf} setting, from the next start on. */
    public Postgres set(String name, String value) {
        config.put(name, value);
        return this;
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://" + Ports.LOOPBACK + ":" + port() + "/postgres";
    }

    /** What a service needs in its environment to use this server. */
    public Map<String, String> settings() {
        return settings(jdbcUrl(), password);
    }

    public static Map<String, String> settings(String jdbcUrl, String password) {
        return Map.of("ROOST_POSTGRES_URL", jdbcUrl, "ROOST_POSTGRES_USER", USER, "ROOST_POSTGRES_PASSWORD", password);
    }

    /** PostgreSQL's own data directory. */
    public Path data() {
        return home().resolve("data");
    }

    @Override
    protected ProcessBuilder prepare() throws IOException {
        PostgresPrograms programs = PostgresPrograms.unpackedIn(home());
        PrivateFiles.fillOnce(data(), draft -> initialise(programs, draft));
        // No server of this folder runs now, but PostgreSQL would take any process with the old pid for one.
        Files.deleteIfExists(data().resolve(LOCK_FILE));
        List<String> arguments =
                new ArrayList<>(List.of("--cluster_name=" + mark(), "-D", data().toString(), "--port=" + port()));
        config.forEach((name, value) -> arguments.add("--" + name + "=" + value));
        return programs.command("postgres", arguments);
    }

    private void initialise(PostgresPrograms programs, Path draft) throws IOException {
        Path passwordFile = home().resolve("initial-password");
        PrivateFiles.write(passwordFile, password);
        try {
            List<String> arguments = List.of(
                    "--pgdata=" + draft,
                    "--username=" + USER,
                    "--pwfile=" + passwordFile,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C");
            Process initdb = programs.command("initdb", arguments)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            List<String> errors = initdb.errorReader(UTF_8).lines().toList();
            if (initdb.onExit().join().exitValue() != 0) {
                throw new StartFailure("postgres could not create " + data() + ":", errors);
            }
        } finally {
            Files.delete(passwordFile);
        }
    }

    /** The port is open during recovery too. The lock file says when that is over. */
    @Override
    protected boolean serves() {
        try {
            List<String> lines = Files.readAllLines(data().resolve(LOCK_FILE));
            return lines.size() > LOCK_FILE_STATUS_LINE
                    && lines.get(LOCK_FILE_STATUS_LINE).startsWith("ready");
        } catch (IOException notWrittenYet) {
            return false;
        }
    }

    /** On TERM it would wait for every client to leave. */
    @Override
    protected String stopSignal() {
        return "INT";
    }
}
