package dev.roost.gateway.routing;

import dev.roost.common.tracks.TrackRoute;
import dev.roost.common.tracks.Tracks;
import dev.roost.gateway.edge.Endpoint;
import dev.roost.gateway.edge.Forwarder;
import dev.roost.gateway.edge.Visit;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import java.util.function.Consumer;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Hands requests to a service, and names the release track that answered. */
record Forwarding(Tracks tracks, Upstream upstream, Function<Visit, Transport> transport)
        implements Forwarder, Answerer {
    @Override
    public Runnable forward(Visit visit, Consumer<FullHttpResponse> answer) {
        return send(visit, reply -> answer.accept(reply.toResponse()));
    }

    @Override
    public Mono<Reply> answer(Visit visit) {
        return Mono.create(sink -> sink.onCancel(send(visit, sink::success)::run));
    }

    private Runnable send(Visit visit, Consumer<Reply> answer) {
        Endpoint endpoint = visit.endpoint();
        TrackRoute route = endpoint.handler() == Endpoint.Handler.KV
                ? tracks.byChance(endpoint.route(), visit.deadline())
                : tracks.bySubject(visit.subject(), endpoint.route(), visit.deadline());
        Upstream.Request request = new Upstream.Request(
                HttpMethod.valueOf(visit.method().name()),
                visit.pathAndQuery(),
                visit.headers(),
                visit.body(),
                visit::newReplyBody,
                visit.hop(),
                visit.deadline(),
                visit.loop());
        return upstream.send(request, transport.apply(visit), route, new Transport.Outcome() {
            @Override
            public void succeeded(Reply reply) {
                Reply worded;
                try {
                    worded = endpoint.isDynamoDb() && reply.isProblem()
                            ? Reply.of(visit.refusal(reply.problem()))
                            : reply;
                } catch (RuntimeException unreadable) {
                    worded = Reply.of(visit.refusal(unreadable));
                }
                answer.accept(worded.passedOnFrom(route.track()));
            }

            @Override
            public void failed(Throwable error) {
                answer.accept(Reply.of(visit.refusal(error)).passedOnFrom(route.track()));
            }
        });
    }
}
