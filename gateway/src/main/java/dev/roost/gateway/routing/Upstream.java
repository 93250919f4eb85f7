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
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.concurrent.EventExecutor;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls the instances of one service under the retry policy. Every request sent must be safe to repeat. */
record Upstream(RetryPolicy policy, String token) {
    private static final Logger LOG = LoggerFactory.getLogger(Upstream.class);

    /**
     * @param rooms gives each attempt the room for its reply
     * @param executor the one thread on which its attempts begin and end
     */
    record Request(
            HttpMethod method,
            String pathAndQuery,
            HttpHeaders headers,
            ByteBuffer body,
            Supplier<HeldBody> rooms,
            Hop hop,
            Deadline deadline,
            EventExecutor executor) {}

    /**
     * When no attempt is left, fails with a 503 {@link Problem} that has the code and detail of the last failure. What it
     * returns gives the request up.
     */
    Runnable send(Request request, Transport transport, Attempts route, Transport.Outcome outcome) {
        Call call = new Call(this, request, transport, route, outcome);
        call.inTurn(call::attempt);
        return () -> call.inTurn(call::giveUp);
    }

    private static final class Call {
        private final String token;
        private final RetryPolicy.Retries retries;
        private final Request request;
        private final Transport transport;
        private final Attempts route;
        private final Transport.Outcome outcome;
        private Runnable abandon = () -> {};
        private boolean givenUp;

        Call(Upstream upstream, Request request, Transport transport, Attempts route, Transport.Outcome outcome) {
            token = upstream.token();
            retries = upstream.policy().forRequest(request.deadline());
            this.request = request;
            this.transport = transport;
            this.route = route;
            this.outcome = outcome;
        }

        void inTurn(Runnable step) {
            if (request.executor().inEventLoop()) {
                step.run();
            } else {
                request.executor().execute(step);
            }
        }

        void giveUp() {
            givenUp = true;
            abandon.run();
        }

        void attempt() {
            if (givenUp) {
                return;
            }
            if (request.deadline().hasPassed()) {
                outcome.failed(Deadline.missedBy(route.name()));
                return;
            }
            Try next;
            try {
                next = new Try(route.next());
            } catch (Failure noAddress) {
                retryAfter(noAddress);
                return;
            } catch (RuntimeException e) {
                outcome.failed(e);
                return;
            }
            abandon = () -> next.end(() -> {});
            next.begin();
        }

        private void retryAfter(Failure failure) {
            retries.waitAfter(failure)
                    .ifPresentOrElse(
                            this::attemptIn,
                            () -> outcome.failed(new Problem(
                                    503,
                                    failure.problem().code(),
                                    failure.problem().detail())));
        }

        private void attemptIn(Duration wait) {
            Future<?> pause = schedule(this::attempt, wait);
            abandon = () -> pause.cancel(false);
        }

        private Future<?> schedule(Runnable step, Duration delay) {
            return request.executor().schedule(step, delay.toNanos(), TimeUnit.NANOSECONDS);
        }

        /** One attempt. It ends once: by its reply, its failure, its time limit, or being given up. */
        private final class Try implements Transport.Outcome {
            private final Attempt attempt;
            private final Deadline limit;
            private final Hop hop = request.hop().call(route.name());
            private final Future<?> timer;
            private Runnable hangUp = () -> {};
            private boolean over;

            Try(Attempt attempt) {
                this.attempt = attempt;
                limit = attempt.limit(request.deadline().attempt());
                timer = schedule(() -> failed(new TimeoutException()), limit.remaining());
            }

            void begin() {
                HttpHeaders headers = request.headers()
                        .copy()
                        .set(Headers.TOKEN, token)
                        .set(Headers.DEADLINE, limit.millisForCallee())
                        .setInt(HttpHeaderNames.CONTENT_LENGTH, request.body().remaining());
                hop.passOn(headers::set);
                try {
                    hangUp = transport.send(attempt.instance(), request, headers, this);
                } catch (RuntimeException e) {
                    failed(e);
                }
            }

            @Override
            public void succeeded(Reply reply) {
                inTurn(() -> {
                    Reply checked;
                    try {
                        checked = reply.checked();
                    } catch (RuntimeException e) {
                        failed(e);
                        return;
                    }
                    hangUp = () -> {};
                    if (end(attempt::answered)) {
                        outcome.succeeded(checked);
                    }
                });
            }

            @Override
            public void failed(Throwable error) {
                inTurn(() -> {
                    if (over) {
                        return;
                    }
                    if (error instanceof Problem) {
                        end(hop::fail);
                        outcome.failed(error);
                    } else {
                        Failure failure = attempt.failed(asFailure(error));
                        end(hop::fail);
                        retryAfter(failure);
                    }
                });
            }

            /** Returns false, and does nothing, if it has ended already. */
            boolean end(Runnable note) {
                if (over) {
                    return false;
                }
                over = true;
                note.run();
                timer.cancel(false);
                hangUp.run();
                attempt.finish();
                hop.end();
                return true;
            }

            private Failure asFailure(Throwable error) {
                if (error instanceof Failure failure) {
                    return failure;
                }
                LOG.debug("An attempt at {} got no reply", route.name(), error);
                String cause = error instanceof TimeoutException ? "did not answer in time" : "cannot be reached";
                return Failure.unreachable(route.name() + " " + cause);
            }
        }
    }
}
