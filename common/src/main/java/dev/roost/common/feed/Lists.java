package dev.roost.common.feed;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonSerialize;

/** The listings of one user or tweet. Those that a newer release has added are carried along. */
@JsonSerialize(using = Lists.Writer.class)
public record Lists(Map<Character, Listing> byTag) {
    public static final Lists NONE = new Lists(Map.of());

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Lists {
        byTag = Map.copyOf(byTag);
    }

    public Listing of(ListKind kind) {
        return byTag.getOrDefault(kind.tag, Listing.EMPTY);
    }

    public long count(ListKind kind) {
        return of(kind).count();
    }

    public Lists with(ListKind kind, UnaryOperator<Listing> change) {
        Map<Character, Listing> changed = new HashMap<>(byTag);
        changed.put(kind.tag, change.apply(of(kind)));
        return new Lists(changed);
    }

    /** Writes what {@code @JsonValue} on the map would, for which Jackson inspects the keys' class anew each time. */
    static final class Writer extends ValueSerializer<Lists> {
        @Override
        public void serialize(Lists lists, JsonGenerator out, SerializationContext context) {
            out.writeStartObject();
            lists.byTag().forEach((tag, listing) -> context.defaultSerializeProperty(tag.toString(), listing, out));
            out.writeEndObject();
        }
    }
}
