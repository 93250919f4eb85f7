package dev.roost.system.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.embedded.Ports;
import dev.roost.embedded.Postgres;
import dev.roost.embedded.PrivateFiles;
import dev.roost.embedded.Ring;
import dev.roost.embedded.Server;
import dev.roost.system.support.Api;
import dev.roost.system.support.Instance;
import dev.roost.system.support.Parallel;
import dev.roost.system.support.Request;
import dev.roost.system.support.Service;
import dev.roost.system.support.Stack;
import dev.roost.system.support.Users;
import dev.roost.system.support.Wait;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Databases as they are really run: behind TLS and a pooler, and not always up before the services. */
@Tag("long")
class OutsideDatabasesIT {
    private static final int INSTANCES = 3;

    @TempDir
    Path folder;

    @Test
    void servicesWaitForTheirDatabasesMigrateTogetherAndWorkThroughTlsAndPgBouncer() throws Exception {
        Certificate certificate = Certificate.makeIn(folder.resolve("tls"));
        try (Postgres postgres = postgres(certificate);
                PgBouncer pooler = new PgBouncer(folder, postgres, certificate);
                Ring ring = ring(certificate);
                Stack stack = Stack.builder()
                        .instances(Service.FANOUT, INSTANCES)
                        .proxied()
                        .set(postgres.settings())
                        .set("ROOST_POSTGRES_URL", url(pooler.port(), certificate))
                        .set(ring.settings())
                        .set("ROOST_CASSANDRA_TLS", "true")
                        .set("ROOST_CASSANDRA_CA_FILE", certificate.file().toString())
                        .startWithoutWaiting()) {
            stack.instances().forEach(Instance::awaitReady);
            stack.api().get("/readyz").problem(503);
            stack.api().get("/v1/users/early/home").problem(503);
            stack.api().send(Request.post("early", "too soon")).problem(503);

            startTogether(stack, List.of(postgres, pooler, ring.nodes().get(0)));

            assertThat(stack.sql("select count(*) - count(distinct version) from flyway_schema_history"))
                    .isZero();
            assertThat(stack.sql("select count(*) from pg_stat_ssl where not ssl"))
                    .isZero();
            useEveryKindOfWork(stack);
            assertThat(stack.api().all("early", "tweets")).isEmpty();
            assertThat(stack.instances(Service.FANOUT))
                    .noneMatch(fanout -> fanout.log().contains("already exists"));
            refusesAServerThatItCannotTrust(stack, postgres);
        }
    }

    /** The instances find an empty ledger at the same moment, and a slow hop makes their migrations overlap. */
    private static void startTogether(Stack stack, List<Server> databases) {
        stack.instances(Service.FANOUT).forEach(Instance::pause);
        databases.forEach(Server::start);
        databases.forEach(Server::awaitReady);
        stack.postgresProxy().delay(Duration.ofMillis(20));
        stack.instances(Service.FANOUT).forEach(Instance::resume);
        stack.awaitReady();
        stack.postgresProxy().heal();
    }

    private static void useEveryKindOfWork(Stack stack) {
        Api api = stack.api();
        List<String> writers = Users.fresh("writer", 8);
        stack.importFollows(writers.stream().map(writer -> "reader " + writer)).expect(0);
        List<String> tweets = Parallel.times(
                        writers.size(),
                        w -> Stream.generate(() -> api.post(writers.get(w), "hello"))
                                .limit(30)
                                .toList())
                .stream()
                .flatMap(List::stream)
                .sorted(Comparator.reverseOrder())
                .toList();
        api.awaitIdle();
        assertThat(api.all("reader", "home")).isEqualTo(tweets);
        stack.roost("rebuild").expect(0);
        stack.roost("verify").expect(0);
        assertThat(api.all("reader", "home")).isEqualTo(tweets);
    }

    private void refusesAServerThatItCannotTrust(Stack stack, Postgres postgres) throws Exception {
        Certificate another = Certificate.makeIn(folder.resolve("another"));
        Instance wary = stack.add(Service.FANOUT, Map.of("ROOST_POSTGRES_URL", url(postgres.port(), another)));
        wary.awaitReady();

        Wait.until("the log says why", () -> wary.log().contains("SSL error"));
        stack.inside(wary).get("/internal/ready").problem(503);
    }

    private static String url(int port, Certificate trusted) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?sslmode=verify-full&sslrootcert="
                + URLEncoder.encode(trusted.file().toString(), UTF_8);
    }

    private Postgres postgres(Certificate certificate) {
        return new Postgres(folder, Ports.free(), PrivateFiles.newSecret())
                .set("ssl", "on")
                .set("ssl_cert_file", certificate.file().toString())
                .set("ssl_key_file", certificate.key().toString());
    }

    private Ring ring(Certificate certificate) {
        return new Ring(folder, 1, Ports.free(), PrivateFiles.newSecret())
                .set(
                        "client_encryption_options",
                        Map.of(
                                "enabled",
                                true,
                                "optional",
                                false,
                                "keystore",
                                certificate.store().toString(),
                                "keystore_password",
                                Certificate.STORE_PASSWORD,
                                "store_type",
                                "PKCS12"));
    }
}
