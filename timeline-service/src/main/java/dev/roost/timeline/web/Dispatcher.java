package dev.roost.timeline.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.common.http.Problem;
import dev.roost.common.service.Reception;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.http.server.PathContainer;
import org.springframework.stereotype.Component;
import org.springframework.web.util.pattern.PathPattern;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Leads each request past the {@link Reception} to its route. The management port is left to Spring. */
@Component
record Dispatcher(ObjectProvider<Reception> reception, ObjectProvider<Route.Group> groups)
        implements WebServerFactoryCustomizer<NettyReactiveWebServerFactory> {
    @Override
    public void customize(NettyReactiveWebServerFactory factory) {
        factory.addRouteProviders(server -> {
            Reception door = reception.getObject();
            List<Route> routes = groups.orderedStream()
                    .flatMap(group -> group.routes().stream())
                    .toList();
            return server.route(request -> true, (request, response) -> serve(door, routes, request, response));
        });
    }

    private static Mono<Void> serve(
            Reception door, List<Route> routes, HttpServerRequest request, HttpServerResponse response) {
        Reception.Guest guest = door.receive(request.requestHeaders()::get);
        String name = Reception.NO_ROUTE;
        CompletableFuture<Reply> reply;
        try {
            Match match = match(routes, request, guest);
            name = match.route().name();
            reply = request.method().equals(HttpMethod.GET)
                    ? match.route().handler().apply(match.request())
                    : CompletableFuture.completedFuture(onlyGet(request.method()));
        } catch (RuntimeException e) {
            reply = CompletableFuture.failedFuture(e);
        }
        // A caller that hangs up does not cancel this, so its place stays taken until the work has ended.
        return Mono.fromFuture(settled(reply, guest, name), true).flatMap(answer -> answer.sendTo(response));
    }

    private record Match(Route route, Request request) {}

    private static Match match(List<Route> routes, HttpServerRequest request, Reception.Guest guest) {
        Problem refusal = guest.refusal();
        if (refusal != null) {
            throw refusal;
        }
        QueryStringDecoder target = new QueryStringDecoder(request.uri(), UTF_8, true, Integer.MAX_VALUE, true);
        try {
            PathContainer path = PathContainer.parsePath(target.rawPath());
            for (Route route : routes) {
                PathPattern.PathMatchInfo found = route.path().matchAndExtract(path);
                if (found != null) {
                    return new Match(
                            route,
                            new Request(
                                    path.value(),
                                    found.getUriVariables(),
                                    target.parameters(),
                                    request.requestHeaders(),
                                    guest,
                                    ((Connection) request).channel()));
                }
            }
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest("invalid_url", "each % in the URL must be followed by two hexadecimal digits");
        }
        throw Problem.notFound("not_found", "this service has no such path");
    }

    private static Reply onlyGet(HttpMethod method) {
        if (!method.equals(HttpMethod.OPTIONS)) {
            throw new Problem(405, "method_not_allowed", "this path takes GET");
        }
        return new Reply.Whole(200, Map.of("Allow", "GET"), new byte[0], "");
    }

    private static CompletableFuture<Reply> settled(
            CompletableFuture<Reply> work, Reception.Guest guest, String route) {
        return work.handle((done, error) -> {
            Reply reply = error == null ? done : Reply.of(Reception.answerTo(error, "service"));
            guest.leave(route, reply.status());
            return reply;
        });
    }
}
