package dev.roost.timeline.web;

import static java.util.Objects.requireNonNull;

import dev.roost.common.ids.EventId;
import dev.roost.common.ids.UserId;
import dev.roost.common.service.Reception;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A request that has been let in.
 *
 * @param path as it was sent
 * @param variables those of the route's path, decoded
 */
public record Request(
        String path,
        Map<String, String> variables,
        Map<String, List<String>> parameters,
        HttpHeaders headers,
        Reception.Guest guest,
        Channel channel) {
    public UserId user() {
        return UserId.parse(variables.get("user"), "user");
    }

    public EventId id() {
        return EventId.parse(requireNonNull(variables.get("id")), "id");
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }
}
