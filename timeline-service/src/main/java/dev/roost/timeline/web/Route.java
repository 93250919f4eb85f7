package dev.roost.timeline.web;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/**
 * A path that can be read. Its handler runs on an event loop, and may refuse by throwing a problem.
 *
 * @param name what the metrics call it
 */
public record Route(PathPattern path, String name, Function<Request, CompletableFuture<Reply>> handler) {
    /** The routes of one feature. Each bean of this type is served. */
    public interface Group {
        List<Route> routes();
    }

    public static Route get(String path, Function<Request, CompletableFuture<Reply>> handler) {
        return new Route(PathPatternParser.defaultInstance.parse(path), "GET " + path, handler);
    }
}
