package dev.roost.gateway.routing;

import dev.roost.common.http.Headers;
import dev.roost.common.http.Problem;
import dev.roost.common.retry.Attempt;
import dev.roost.common.retry.Attempts;
import dev.roost.common.retry.Deadline;
import dev.roost.common.retry.Failure;
import dev.roost.common.retry.RetryPolicy;
import dev.roost.common.tracing.Hop;
import dev.roost.gateway.edge.HeldBody;
import io.github.resilience4j.reactor.retry.RetryOperator;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpMethod;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/** Calls the instances of one service under the retry policy. Every request sent must be safe to repeat. */
final class Upstream {
    private static final Logger LOG = LoggerFactory.getLogger(Upstream.class);

    static {
        // An attempt may still fail after its client has hung up, or its time has run out. That is nobody's fault.
        Hooks.onErrorDropped(error -> LOG.debug("Work failed after it was given up", error));
    }

    private final Supplier<HttpClient> http;
    private final RetryPolicy policy;

    /** Takes in the reply of one attempt. */
    interface Reader {
        Mono<Reply> read(HttpClient.ResponseReceiver<?> call);

        /** {@code rooms} gives each attempt the room for its reply. */
        static Reader whole(Supplier<HeldBody> rooms) {
            return call -> call.response((head, parts) -> Reply.gather(head, parts, rooms))
                    .single();
        }
    }

    record Request(
            HttpMethod method, String pathAndQuery, HttpHeaders headers, ByteBuffer body, Reader reader, Hop hop) {}

    /** {@code http} is asked anew for each attempt. */
    Upstream(Supplier<HttpClient> http, RetryPolicy policy) {
        this.http = http;
        this.policy = policy;
    }

    /** The same service under the same budget, by other connections. */
    Upstream over(HttpClient other) {
        return new Upstream(() -> other, policy);
    }

    /** When no attempt is left, ends in a 503 {@link Problem} with the code and detail of the last failure. */
    Mono<Reply> send(Request request, Attempts route, Deadline deadline) {
        return Mono.defer(() -> deadline.hasPassed()
                        ? Mono.error(Problem.unavailable(route.name() + " did not answer in time"))
                        : Mono.using(
                                route::next, call -> attempt(route.name(), call, request, deadline), Attempt::finish))
                .transform(RetryOperator.of(policy.forRequest(deadline)))
                .onErrorMap(
                        Failure.class,
                        last -> new Problem(
                                503, last.problem().code(), last.problem().detail()));
    }

    private Mono<Reply> attempt(String service, Attempt call, Request request, Deadline deadline) {
        Deadline attempt = call.limit(deadline.attempt());
        Hop hop = request.hop().call(service);
        HttpClient.ResponseReceiver<?> sent = http.get()
                .headers(headers -> {
                    request.headers().forEach(headers::set);
                    hop.passOn(headers::set);
                    headers.set(Headers.DEADLINE, attempt.millisForCallee());
                    headers.set(HttpHeaders.CONTENT_LENGTH, request.body().remaining());
                })
                .request(request.method())
                .uri(call.instance() + request.pathAndQuery())
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(request.body())));
        return request.reader()
                .read(sent)
                .timeout(attempt.remaining())
                .map(Reply::checked)
                .doOnNext(reply -> call.answered())
                .onErrorMap(error -> !(error instanceof Problem), error -> call.failed(asFailure(service, error)))
                .doOnError(error -> hop.fail())
                .doFinally(signal -> hop.end());
    }

    private static Failure asFailure(String service, Throwable error) {
        if (error instanceof Failure failure) {
            return failure;
        }
        LOG.debug("An attempt at {} got no reply", service, error);
        String cause = error instanceof TimeoutException ? "did not answer in time" : "cannot be reached";
        return Failure.unreachable(service + " " + cause);
    }
}
