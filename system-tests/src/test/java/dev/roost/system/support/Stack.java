package dev.roost.system.support;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.common.kv.KvClient;
import dev.roost.common.retry.RetryPolicy;
import dev.roost.embedded.PrivateFiles;
import dev.roost.embedded.Server;
import dev.roost.embedded.fixture.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The services as real processes, from the built distribution. Closing it, or the JVM's exit, ends them all. Their logs
 * stay in {@code system-tests/target/stacks}.
 */
public final class Stack implements AutoCloseable {
    private static final String POSTGRES_URL = "ROOST_POSTGRES_URL";
    private static final String CONTACT_POINTS = "ROOST_CASSANDRA_CONTACT_POINTS";
    private static final AtomicInteger STARTED = new AtomicInteger();

    private final Path folder = Command.CHECKOUT.resolve(
            "system-tests/target/stacks/" + System.currentTimeMillis() + "-" + STARTED.incrementAndGet());
    private final Map<String, String> settings = new ConcurrentHashMap<>();
    private final List<Instance> instances = new CopyOnWriteArrayList<>();
    private final List<TestDatabase> ownDatabases = new CopyOnWriteArrayList<>();
    private final Map<String, List<TcpProxy>> databaseProxies = new ConcurrentHashMap<>();
    private final boolean proxied;

    public static Builder builder() {
        return new Builder();
    }

    public static final class Builder {
        private final Map<String, String> settings = new HashMap<>();
        private final Map<Service, Map<String, String>> ownSettings = new EnumMap<>(Service.class);
        private final Map<Service, Integer> counts = new EnumMap<>(Service.class);
        private boolean proxied;

        private Builder() {}

        /** Of each service; 1 by default. */
        public Builder instances(int count) {
            Stream.of(Service.values()).forEach(service -> instances(service, count));
            return this;
        }

        public Builder instances(Service service, int count) {
            counts.put(service, count);
            return this;
        }

        /**
         * Puts a proxy in front of each instance, PostgreSQL and each Cassandra contact point. The driver goes straight to
         * the nodes that it learns of from the ring, unless their {@code broadcast_rpc_address} says otherwise.
         */
        public Builder proxied() {
            proxied = true;
            return this;
        }

        /** For every service. A database whose settings are given here is the caller's; the others come from the fixture. */
        public Builder set(Map<String, String> values) {
            settings.putAll(values);
            return this;
        }

        public Builder set(String name, String value) {
            return set(Map.of(name, value));
        }

        public Builder set(Service service, String name, String value) {
            ownSettings.computeIfAbsent(service, none -> new HashMap<>()).put(name, value);
            return this;
        }

        /** Returns once the gateways serve reads and writes. */
        public Stack start() {
            return launch(Stack::awaitReady);
        }

        /** Returns as soon as the processes exist. */
        public Stack startWithoutWaiting() {
            return launch(stack -> {});
        }

        private Stack launch(Consumer<Stack> then) {
            SharedStack.release();
            Stack stack = new Stack(proxied);
            try {
                stack.open(this);
                then.accept(stack);
                return stack;
            } catch (RuntimeException | AssertionError e) {
                stack.close();
                throw e;
            }
        }
    }

    private Stack(boolean proxied) {
        this.proxied = proxied;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** The first gateway, with the API key. */
    public Api api() {
        return apis().get(0);
    }

    /** Each gateway, with the API key. */
    public List<Api> apis() {
        return instances(Service.GATEWAY).stream()
                .map(gateway -> Api.withKey(gateway.url(), setting("ROOST_API_KEY")))
                .toList();
    }

    /** Straight to one instance, with the internal token. */
    public Api inside(Instance instance) {
        return new Api(instance.directUrl(), Map.of("Roost-Internal-Token", setting("ROOST_INTERNAL_TOKEN")));
    }

    public List<Instance> instances() {
        return List.copyOf(instances);
    }

    public List<Instance> instances(Service service) {
        return instances.stream().filter(each -> each.service() == service).toList();
    }

    /** A setting that all services were given, secrets included. */
    public String setting(String name) {
        return requireNonNull(settings.get(name), name);
    }

    public TcpProxy postgresProxy() {
        return databaseProxies.get(POSTGRES_URL).get(0);
    }

    /** Starts one more instance, which no other one calls, and does not wait for it. */
    public Instance add(Service service, Map<String, String> changes) {
        Instance instance = create(service).set(settings).set(changes);
        instance.start();
        return instance;
    }

    /** Kills an instance for good. */
    public void remove(Instance instance) {
        instance.remove();
        instances.remove(instance);
    }

    /** Runs a client command against the first gateway, to its end. */
    public Command.Result roost(String... arguments) {
        return startRoost(arguments).result();
    }

    public Command startRoost(String... arguments) {
        return new Command(Map.of("ROOST_URL", api().url(), "ROOST_API_KEY", setting("ROOST_API_KEY")), arguments);
    }

    /** Imports rows of {@code follower followee} with the command. */
    public Command.Result importFollows(Stream<String> rows, String... options) {
        try {
            Path file = Files.write(Files.createTempFile(folder, "follows", ".txt"), rows.toList());
            return roost(Stream.concat(Stream.of("import", "follows", file.toString()), Stream.of(options))
                    .toArray(String[]::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The hops in front of a service's instances. */
    public List<TcpProxy> proxies(Service service) {
        return instances(service).stream().map(Instance::proxy).toList();
    }

    /** A new connection to the ledger, which the caller closes. */
    public Connection ledger() throws SQLException {
        return DriverManager.getConnection(
                setting(POSTGRES_URL), setting("ROOST_POSTGRES_USER"), setting("ROOST_POSTGRES_PASSWORD"));
    }

    /** Runs SQL on the ledger. Returns a query's one number, or how many rows were changed. */
    public long sql(String sql, String... parameters) {
        try (Connection ledger = ledger();
                PreparedStatement statement = ledger.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            if (!statement.execute()) {
                return statement.getUpdateCount();
            }
            ResultSet rows = statement.getResultSet();
            assertThat(rows.next()).isTrue();
            return rows.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A new client of the KV store's inner API, which the caller closes. */
    public KvClient kv() {
        return new KvClient(
                List.of(instances(Service.KV).get(0).directUrl()),
                setting("ROOST_INTERNAL_TOKEN"),
                RetryPolicy.standard());
    }

    /** Waits until every instance is up and can do its work. */
    public void awaitReady() {
        instances.forEach(Server::awaitReady);
        for (Instance instance : instances) {
            String path = switch (instance.service()) {
                case KV -> "/internal/kv/tables";
                case FANOUT, TIMELINE -> "/internal/ready";
                case GATEWAY -> "/readyz";
            };
            Wait.until(instance + " serves", () -> inside(instance).get(path), reply -> reply.status() < 300);
        }
    }

    @Override
    public synchronized void close() {
        Parallel.each(instances(), this::remove);
        databaseProxies.values().forEach(proxies -> proxies.forEach(TcpProxy::close));
        Parallel.each(ownDatabases, TestDatabase::close);
    }

    private void open(Builder plan) {
        settings.put("ROOST_API_KEY", PrivateFiles.newSecret());
        settings.put("ROOST_INTERNAL_TOKEN", PrivateFiles.newSecret());
        // Processes that live for a minute get nothing back for the optimising compiler's work.
        settings.put(Instance.JAVA_OPTIONS, "-XX:TieredStopAtLevel=1");
        Parallel.each(List.of(POSTGRES_URL, CONTACT_POINTS), address -> {
            if (!plan.settings.containsKey(address)) {
                TestDatabase database =
                        address.equals(POSTGRES_URL) ? TestDatabase.postgres() : TestDatabase.cassandra();
                ownDatabases.add(database);
                settings.putAll(database.settings());
            }
        });
        settings.putAll(plan.settings);
        if (proxied) {
            putBehindProxies(POSTGRES_URL);
            putBehindProxies(CONTACT_POINTS);
        }
        for (Service service : Service.values()) {
            settings.put(
                    service.urlsSetting(),
                    Stream.generate(() -> create(service).url())
                            .limit(plan.counts.getOrDefault(service, 1))
                            .collect(Collectors.joining(",")));
        }
        for (Instance instance : instances) {
            instance.set(settings)
                    .set(plan.ownSettings.getOrDefault(instance.service(), Map.of()))
                    .start();
        }
    }

    private Instance create(Service service) {
        Instance instance = new Instance(folder, service, instances(service).size() + 1, proxied);
        instances.add(instance);
        return instance;
    }

    private void putBehindProxies(String name) {
        List<TcpProxy> proxies = new CopyOnWriteArrayList<>();
        databaseProxies.put(name, proxies);
        settings.put(
                name,
                Pattern.compile("([\\w.-]+):(\\d+)").matcher(setting(name)).replaceAll(address -> {
                    TcpProxy proxy = new TcpProxy(address.group(1), Integer.parseInt(address.group(2)));
                    proxies.add(proxy);
                    return proxy.address();
                }));
    }
}
