package dev.roost.kv.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.roost.kv.refusals.Refusal;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Attributes by name, in the order given. A key is an item that has only key attributes. */
public record Item(Map<String, Value> attributes) {
    public static final int MAX_BYTES = 400 << 10;

    public Item {
        attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Item decode(byte[] stored) {
        return ItemCodec.decode(stored);
    }

    @JsonValue
    byte[] encode() {
        return ItemCodec.encode(this);
    }

    public @Nullable Value get(String name) {
        return attributes.get(name);
    }

    /** Those of the named attributes that it has. */
    public Item only(Collection<String> names) {
        Map<String, Value> kept = new LinkedHashMap<>(attributes);
        kept.keySet().retainAll(names);
        return new Item(kept);
    }

    public Item with(String name, Value value) {
        Map<String, Value> all = new LinkedHashMap<>(attributes);
        all.put(name, value);
        return new Item(all);
    }

    /** The bytes that DynamoDB counts for it. */
    public int size() {
        return sizeOf(attributes);
    }

    /** Throws {@link Refusal.ItemTooLarge} if no item may have that many bytes. */
    public static void checkSize(int bytes) {
        if (bytes > MAX_BYTES) {
            throw new Refusal.ItemTooLarge(bytes, MAX_BYTES);
        }
    }

    static int sizeOf(Map<String, Value> attributes) {
        int size = 0;
        for (Map.Entry<String, Value> attribute : attributes.entrySet()) {
            size += attribute.getKey().getBytes(UTF_8).length
                    + attribute.getValue().size();
        }
        return size;
    }
}
