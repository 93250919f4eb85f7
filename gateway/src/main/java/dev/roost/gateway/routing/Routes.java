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
import dev.roost.gateway.edge.Forwarder;
import dev.roost.gateway.edge.Visit;
import dev.roost.gateway.files.StaticFiles;
import dev.roost.gateway.status.Overview;
import dev.roost.gateway.status.StatusPage;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.cloud.gateway.filter.OrderedGatewayFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/** A forwarder or a route for each {@link Endpoint.Handler}. */
@Configuration(proxyBeanMethods = false)
class Routes {
    @Bean
    HttpClient serviceClient(ServiceSettings settings) {
        return ServiceClients.pooled(settings);
    }

    /** The services' tracks, and the way to each. A stream shares the retry budget of the reads. */
    record Services(Forwarding fanout, Forwarding timeline, Forwarding kv) {}

    @Bean
    Services services(
            RoutingSettings routing,
            Rollouts rollouts,
            ServiceSettings settings,
            HttpClient http,
            MeterRegistry meters) {
        Transport lines = ServiceClients.lines(http);
        Function<Tracks, Forwarding> to = tracks -> new Forwarding(
                tracks,
                new Upstream(RetryMetrics.meteredPolicy(tracks.service(), meters), settings.internalToken()),
                visit -> lines);
        return new Services(
                to.apply(rollouts.follow(Rollouts.FANOUT, Rollouts.FANOUT, "ROOST_FANOUT_URLS", routing.fanoutUrls())),
                to.apply(rollouts.follow(
                        Rollouts.TIMELINE, Rollouts.TIMELINE, "ROOST_TIMELINE_URLS", routing.timelineUrls())),
                to.apply(rollouts.follow(Rollouts.KV, Rollouts.KV, "ROOST_KV_URLS", routing.kvUrls())));
    }

    @Bean
    Forwarder.All forwarders(Services services) {
        return new Forwarder.All(Map.of(
                Endpoint.Handler.FANOUT, services.fanout(),
                Endpoint.Handler.TIMELINE, services.timeline(),
                Endpoint.Handler.KV, services.kv()));
    }

    @Bean
    RouteLocator handlerRoutes(
            Services services,
            Rollouts rollouts,
            ServiceSettings settings,
            EdgeSettings edge,
            Tickets tickets,
            HttpClient http,
            ApplicationAvailability availability,
            StatusPage status,
            Overview overview) {
        Forwarding reads = services.timeline();
        List<Inquiry> inquiries = List.of(
                new Inquiry(services.fanout().tracks(), http, settings), new Inquiry(reads.tracks(), http, settings));
        Probes probes = new Probes(inquiries, availability);
        HttpClient forStreams = ServiceClients.forStreams(settings, edge.idleTimeout());
        Forwarding streams = new Forwarding(
                reads.tracks(), reads.upstream(), visit -> new ReactiveTransport(forStreams, new Streaming(visit)));
        StaticFiles files = new StaticFiles();
        ApiDocs.addTo(files);
        ConsoleFiles.addTo(files);
        Flux<Route> routes = Flux.just(
                route(Endpoint.Handler.STREAM, streams),
                route(Endpoint.Handler.TICKETS, new TicketOffice(tickets)),
                route(Endpoint.Handler.PREFLIGHT, visit -> Mono.just(Reply.noContent())),
                route(Endpoint.Handler.FILES, visit -> files.at(visit.path()).map(Routes::file)),
                route(Endpoint.Handler.ROLLOUT, new RolloutView(rollouts, inquiries)),
                route(
                        Endpoint.Handler.OVERVIEW,
                        visit -> overview.json().map(json -> Reply.of(200, MediaType.APPLICATION_JSON_VALUE, json))),
                route(Endpoint.Handler.STATUS_PAGE, visit -> status.html().map(Routes::page)),
                route(Endpoint.Handler.LIVENESS, visit -> probes.live()),
                route(Endpoint.Handler.READINESS, visit -> probes.ready()));
        return () -> routes;
    }

    private static Reply page(byte[] html) {
        return Reply.of(200, StatusPage.MEDIA_TYPE, html).with(StatusPage.HEADERS);
    }

    private static Reply file(StaticFiles.File file) {
        return Reply.of(200, file.mediaType(), file.contents()).with(file.headers());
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
        return Mono.defer(() -> answerer.answer(visit))
                .onErrorResume(error -> Mono.just(Reply.of(visit.refusal(error))))
                .flatMap(reply -> reply.sendTo(exchange.getResponse()));
    }
}
