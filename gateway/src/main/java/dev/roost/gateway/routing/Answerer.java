package dev.roost.gateway.routing;

import dev.roost.gateway.edge.Visit;
import reactor.core.publisher.Mono;

/** The end of a route. It may refuse by failing with a {@link dev.roost.common.http.Problem}. */
interface Answerer {
    Mono<Reply> answer(Visit visit);
}
