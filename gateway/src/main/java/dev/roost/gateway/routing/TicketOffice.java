package dev.roost.gateway.routing;

import dev.roost.common.http.Codecs;
import dev.roost.common.ids.UserId;
import dev.roost.gateway.access.Tickets;
import dev.roost.gateway.edge.Visit;
import java.util.Map;
import org.springframework.http.MediaType;
import reactor.core.publisher.Mono;

/** Hands out the tickets with which browsers open streams. */
record TicketOffice(Tickets tickets) implements Answerer {
    @Override
    public Mono<Reply> answer(Visit visit) {
        Tickets.Ticket ticket = tickets.issue(visit.caller(), UserId.parse(visit.subject(), "user"));
        Reply reply = Reply.of(201, MediaType.APPLICATION_JSON_VALUE, Codecs.JSON.writeValueAsBytes(ticket));
        return Mono.just(reply.with(Map.of("Cache-Control", "no-store")));
    }
}
