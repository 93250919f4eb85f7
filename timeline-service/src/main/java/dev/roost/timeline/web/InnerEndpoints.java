package dev.roost.timeline.web;

import dev.roost.common.service.Vitals;
import dev.roost.common.tracks.Report;
import dev.roost.common.tracks.Rollouts;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** What the gateway asks of this instance for its own pages. */
@Component
record InnerEndpoints(MeterRegistry meters, Rollouts rollouts) implements Route.Group {
    @Override
    public List<Route> routes() {
        return List.of(
                atOnce(Vitals.PATH, () -> Vitals.of(meters)),
                atOnce(Report.View.PATH, () -> rollouts.view(Rollouts.TIMELINE)));
    }

    private static Route atOnce(String path, Supplier<Object> body) {
        return Route.get(path, request -> CompletableFuture.completedFuture(Reply.json(body.get())));
    }
}
