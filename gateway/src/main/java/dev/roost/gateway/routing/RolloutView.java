package dev.roost.gateway.routing;

import dev.roost.common.http.Codecs;
import dev.roost.common.http.Problem;
import dev.roost.common.tracks.Report;
import dev.roost.common.tracks.Rollouts;
import dev.roost.common.tracks.Verdict;
import dev.roost.gateway.edge.Visit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.http.MediaType;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Answers {@code GET /v1/admin/rollout} with this gateway's view, and that of one instance of each KV caller. */
record RolloutView(Rollouts rollouts, List<Inquiry> kvCallers) implements Answerer {
    @Override
    public Mono<Reply> answer(Visit visit) {
        List<String> missing = new CopyOnWriteArrayList<>();
        return Flux.fromIterable(kvCallers)
                .flatMapSequential(caller -> caller.get(Report.View.PATH)
                        .map(RolloutView::read)
                        .doOnError(Problem.class, problem -> missing.add(caller.service() + ": " + problem.detail()))
                        .onErrorComplete(Problem.class))
                .startWith(ownView())
                .collectList()
                .map(views -> Reply.of(
                        200,
                        MediaType.APPLICATION_JSON_VALUE,
                        Codecs.JSON.writeValueAsBytes(new Report(views, missing))));
    }

    /** Where nobody uses the public KV calls, the gateway would for ever be undecided about that candidate. */
    private Report.View ownView() {
        Report.View view = rollouts.view("gateway");
        List<Report.Service> judged = view.services().stream()
                .filter(service -> !service.service().equals(Rollouts.KV) || hasEvidence(service))
                .toList();
        return new Report.View(view.caller(), view.instance(), view.fileError(), judged);
    }

    private static boolean hasEvidence(Report.Service service) {
        Report.Candidate candidate = service.candidate();
        return candidate != null && candidate.verdict() != Verdict.UNDECIDED;
    }

    private static Report.View read(Reply reply) {
        if (reply.status() != 200) {
            throw reply.problem();
        }
        return Codecs.JSON.readValue(reply.bytes(), Report.View.class);
    }
}
