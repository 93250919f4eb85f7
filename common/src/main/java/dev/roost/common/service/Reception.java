package dev.roost.common.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.common.http.Headers;
import dev.roost.common.http.Problem;
import dev.roost.common.retry.Deadline;
import dev.roost.common.tracing.Hop;
import dev.roost.common.tracing.Tracing;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.opentelemetry.context.Scope;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** The front door of a service, whatever its web server: it checks the internal token, sheds overload, and counts. */
public final class Reception {
    /** What a request is counted as when no route takes it. */
    public static final String NO_ROUTE = "none";

    private static final Logger LOG = LoggerFactory.getLogger(Reception.class);
    private static final Pattern MILLIS = Pattern.compile("\\d{1,9}");

    private final ServiceSettings settings;
    private final byte[] token;
    private final Bulkhead inProgress;
    private final RequestMetrics metrics;
    private final Tracing tracing;

    Reception(ServiceSettings settings, RequestMetrics metrics, Tracing tracing) {
        this.settings = settings;
        this.metrics = metrics;
        this.tracing = tracing;
        token = settings.internalToken().getBytes(UTF_8);
        inProgress = Bulkhead.of(
                "requests",
                BulkheadConfig.custom()
                        .maxConcurrentCalls(settings.maxRequests())
                        .build());
    }

    /** Every guest must {@linkplain Guest#leave leave}, a refused one too. */
    public Guest receive(Tracing.HeaderSource headers) {
        String offered = headers.first(Headers.TOKEN);
        if (offered == null || !MessageDigest.isEqual(offered.getBytes(UTF_8), token)) {
            return new Guest(headers, new Problem(401, "unauthorized", "the internal token is missing or wrong"));
        }
        return new Guest(headers, inProgress.tryAcquirePermission() ? null : Problem.overloaded());
    }

    /** The answer to a failure. One that no caller should meet goes to the log of {@code server}. */
    public static Problem answerTo(Throwable error, String server) {
        if ((error instanceof CompletionException ? error.getCause() : error) instanceof Problem problem) {
            return problem;
        }
        LOG.error("A request failed unexpectedly; answering 500", error);
        return new Problem(500, "internal_error", "the request failed; the " + server + "'s log says why");
    }

    /** One request, from its arrival to its answer. */
    public final class Guest {
        private final @Nullable Problem refusal;
        private final String requestId;
        private final Deadline deadline;
        private final Hop hop;

        private Guest(Tracing.HeaderSource headers, @Nullable Problem refusal) {
            this.refusal = refusal;
            requestId = Objects.requireNonNullElse(headers.first(Headers.REQUEST_ID), "");
            String millis = headers.first(Headers.DEADLINE);
            boolean given = millis != null && MILLIS.matcher(millis).matches();
            deadline = Deadline.after(given ? Duration.ofMillis(Long.parseLong(millis)) : settings.deadline());
            hop = refusal == null ? tracing.join(headers) : Hop.NONE;
        }

        /** Null if it was let in. */
        public @Nullable Problem refusal() {
            return refusal;
        }

        public Deadline deadline() {
            return deadline;
        }

        /** Makes this thread's logs and calls those of the request, until the scope is closed. */
        public Scope enter() {
            Scope traced = hop.enter();
            if (!requestId.isEmpty()) {
                MDC.put(Headers.REQUEST_ID, requestId);
            }
            return () -> {
                MDC.remove(Headers.REQUEST_ID);
                traced.close();
            };
        }

        public void leave(String route, int status) {
            if (refusal == null) {
                inProgress.onComplete();
            }
            metrics.record(route, settings.track(), status, deadline.elapsed());
            hop.answered(route, status, requestId);
        }
    }
}
