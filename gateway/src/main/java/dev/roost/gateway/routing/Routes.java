package dev.roost.gateway.routing;

import dev.roost.common.service.RetryMetrics;
import dev.roost.common.service.ServiceSettings;
import dev.roost.common.tracks.Rollouts;
import dev.roost.common.tracks.Tracks;
import dev.roost.gateway.access.Tickets;
import dev.roost.gateway.console.ConsoleFiles;
import dev.roost.gateway.docs.ApiDocs;
import dev.roost.gateway.edge.EdgeSettings;
import dev.roost.gateway.edge.Endpoint;
import dev.roost.gateway.edge.Visit;
import dev.roost.gateway.files.StaticFiles;
import dev.roost.gateway.status.Overview;
import dev.roost.gateway.status.StatusPage;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.cloud.gateway.filter.OrderedGatewayFilter;
import org.springframework.cloud.gateway.filter.headers.RemoveHopByHopHeadersFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/** One route for each {@link Endpoint.Handler}. */
@Configuration(proxyBeanMethods = false)
class Routes {
    @Bean
    HttpClient serviceClient(ServiceSettings settings) {
        return ServiceClients.pooled(settings);
    }

    @Bean
    RouteLocator handlerRoutes(
            RoutingSettings routing,
            Rollouts rollouts,
            ServiceSettings settings,
            EdgeSettings edge,
            Tickets tickets,
            HttpClient http,
            RemoveHopByHopHeadersFilter hopByHop,
            ApplicationAvailability availability,
            StatusPage status,
            Overview overview,
            MeterRegistry meters) {
        Tracks fanout = rollouts.follow(Rollouts.FANOUT, Rollouts.FANOUT, "ROOST_FANOUT_URLS", routing.fanoutUrls());
        Tracks timeline =
                rollouts.follow(Rollouts.TIMELINE, Rollouts.TIMELINE, "ROOST_TIMELINE_URLS", routing.timelineUrls());
        Tracks kv = rollouts.follow(Rollouts.KV, Rollouts.KV, "ROOST_KV_URLS", routing.kvUrls());
        List<Inquiry> services = List.of(
                new Inquiry(fanout, http, settings.deadline()), new Inquiry(timeline, http, settings.deadline()));
        Probes probes = new Probes(services, availability);
        Upstream reads = upstream(timeline, http, meters);
        Upstream streams = reads.over(ServiceClients.forStreams(settings, edge.idleTimeout()));
        StaticFiles files = new StaticFiles();
        ApiDocs.addTo(files);
        ConsoleFiles.addTo(files);
        Flux<Route> routes = Flux.just(
                route(Endpoint.Handler.TIMELINE, new Forwarding(timeline, reads, hopByHop)),
                route(Endpoint.Handler.KV, new Forwarding(kv, upstream(kv, http, meters), hopByHop)),
                route(Endpoint.Handler.FANOUT, new Forwarding(fanout, upstream(fanout, http, meters), hopByHop)),
                route(Endpoint.Handler.STREAM, new Forwarding(timeline, streams, hopByHop)),
                route(Endpoint.Handler.TICKETS, new TicketOffice(tickets)),
                route(Endpoint.Handler.PREFLIGHT, (visit, exchange) -> Mono.just(Reply.noContent())),
                route(
                        Endpoint.Handler.FILES,
                        (visit, exchange) -> files.at(visit.path()).map(Routes::file)),
                route(Endpoint.Handler.ROLLOUT, new RolloutView(rollouts, services)),
                route(
                        Endpoint.Handler.OVERVIEW,
                        (visit, exchange) ->
                                overview.json().map(json -> Reply.of(200, MediaType.APPLICATION_JSON_VALUE, json))),
                route(
                        Endpoint.Handler.STATUS_PAGE,
                        (visit, exchange) -> status.html().map(Routes::page)),
                route(Endpoint.Handler.LIVENESS, (visit, exchange) -> probes.live()),
                route(Endpoint.Handler.READINESS, (visit, exchange) -> probes.ready()));
        return () -> routes;
    }

    private static Upstream upstream(Tracks tracks, HttpClient http, MeterRegistry meters) {
        return new Upstream(ServiceClients.ofEachLoop(http), RetryMetrics.meteredPolicy(tracks.service(), meters));
    }

    private static Reply page(byte[] html) {
        Reply reply = Reply.of(200, StatusPage.MEDIA_TYPE, html);
        reply.headers().setAll(StatusPage.HEADERS);
        return reply;
    }

    private static Reply file(StaticFiles.File file) {
        Reply reply = Reply.of(200, file.mediaType(), file.contents());
        reply.headers().setAll(file.headers());
        return reply;
    }

    private static Route route(Endpoint.Handler handler, Answerer answerer) {
        return Route.async()
                .id(handler.name())
                .uri("no://op") // The instance is chosen anew for each attempt.
                .predicate(exchange -> Visit.of(exchange)
                        .filter(visit -> visit.endpoint().handler() == handler)
                        .isPresent())
                .filter(new OrderedGatewayFilter((exchange, rest) -> answer(answerer, exchange), 0))
                .build();
    }

    private static Mono<Void> answer(Answerer answerer, ServerWebExchange exchange) {
        Visit visit = Visit.of(exchange).orElseThrow();
        return Mono.defer(() -> answerer.answer(visit, exchange))
                .onErrorResume(error -> Mono.just(Reply.of(visit.refusal(error))))
                .flatMap(reply -> reply.sendTo(exchange.getResponse()));
    }
}
