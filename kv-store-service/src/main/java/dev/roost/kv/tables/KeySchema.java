package dev.roost.kv.tables;

import dev.roost.kv.refusals.Refusal;
import dev.roost.kv.values.Bytes;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.KeyCodec;
import dev.roost.kv.values.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes that make the key of a table or of an index. */
public record KeySchema(Attribute partition, @Nullable Attribute sort) {
    private static final int PARTITION_BYTES = 2048;
    private static final int SORT_BYTES = 1024;

    /** {@code type} is S, N or B. */
    public record Attribute(String name, Value.Type type) {}

    public List<Attribute> attributes() {
        return sort == null ? List.of(partition) : List.of(partition, sort);
    }

    public List<String> names() {
        return attributes().stream().map(Attribute::name).toList();
    }

    /** Throws {@link Refusal.InvalidKey}. An item may lack the attributes of an {@code index}, but not its table's. */
    public void check(Item item, @Nullable String index) {
        for (Attribute attribute : attributes()) {
            Value value = item.get(attribute.name());
            if (value != null || index == null) {
                check(attribute, value, index);
            }
        }
    }

    /** Throws {@link Refusal.InvalidKey} unless the value can be that attribute's. */
    public void check(Attribute attribute, @Nullable Value value, @Nullable String index) {
        Refusal.InvalidKey.Reason reason = fault(attribute, value);
        if (reason != null) {
            String actual = value == null ? null : value.type().name();
            throw new Refusal.InvalidKey(new Refusal.InvalidKey.Fault(
                    reason, attribute.name(), index, attribute.type().name(), actual));
        }
    }

    public Bytes encodePartition(Item item) {
        return KeyCodec.encode(item.get(partition.name()));
    }

    public Bytes encodeSort(Item item) {
        return KeyCodec.encode(sort == null ? null : item.get(sort.name()));
    }

    /** Whether the item has every attribute, fit to be a key. */
    public boolean fits(Item item) {
        return attributes().stream().allMatch(attribute -> fault(attribute, item.get(attribute.name())) == null);
    }

    private Refusal.InvalidKey.@Nullable Reason fault(Attribute attribute, @Nullable Value value) {
        if (value == null) {
            return Refusal.InvalidKey.Reason.MISSING;
        }
        if (value.type() != attribute.type()) {
            return Refusal.InvalidKey.Reason.WRONG_TYPE;
        }
        int size = value.size();
        if (size == 0) {
            return Refusal.InvalidKey.Reason.EMPTY;
        }
        if (attribute.equals(partition)) {
            return size > PARTITION_BYTES ? Refusal.InvalidKey.Reason.PARTITION_KEY_TOO_LONG : null;
        }
        return size > SORT_BYTES ? Refusal.InvalidKey.Reason.SORT_KEY_TOO_LONG : null;
    }
}
