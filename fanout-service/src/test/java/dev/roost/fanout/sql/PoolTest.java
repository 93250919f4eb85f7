package dev.roost.fanout.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.roost.embedded.fixture.TestDatabase;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.sql.Connection;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ssl.WrappedFactory;

class PoolTest {

    private static final TestDatabase POSTGRES = TestDatabase.postgres();
    private static final AtomicInteger MESSAGES_UNTIL_BREAK = new AtomicInteger();

    @AfterAll
    static void stop() {
        POSTGRES.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void itConnectsAgainWhereverItsFirstConnectionBreaks(int message) {
        MESSAGES_UNTIL_BREAK.set(message);
        Map<String, String> given = POSTGRES.settings();
        PostgresSettings settings = new PostgresSettings(
                given.get("ROOST_POSTGRES_URL") + "?socketFactory=" + Breaking.class.getName(),
                given.get("ROOST_POSTGRES_USER"),
                given.get("ROOST_POSTGRES_PASSWORD"));

        try (HikariDataSource pool = new Pool().dataSource(settings)) {
            await().ignoreExceptions().untilAsserted(() -> {
                try (Connection connection = pool.getConnection()) {
                    assertThat(MESSAGES_UNTIL_BREAK).hasValueLessThan(0);
                    assertThat(connection.isValid(1)).isTrue();
                }
            });
        }
    }

    /** The driver opens only unconnected sockets. */
    public static final class Breaking extends WrappedFactory {

        @Override
        public Socket createSocket() {
            return new Socket() {
                @Override
                public OutputStream getOutputStream() throws IOException {
                    return new FilterOutputStream(super.getOutputStream()) {
                        @Override
                        public void flush() throws IOException {
                            if (MESSAGES_UNTIL_BREAK.decrementAndGet() == 0) {
                                out.close();
                            }
                        }
                    };
                }
            };
        }
    }
}
