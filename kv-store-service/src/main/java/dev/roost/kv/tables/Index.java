package dev.roost.kv.tables;

import dev.roost.kv.values.Item;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A secondary index. An item is in it if it has the index's key attributes.
 *
 * @param id what its entries are stored under, so an index that is made again starts empty
 * @param included what an {@code INCLUDE} projection holds beside the keys
 * @param throughput null for a local index, and on demand
 * @param backfilling whether items from before it was added may still be missing; the core sets and clears this
 */
public record Index(
        String name,
        UUID id,
        boolean local,
        KeySchema keys,
        Projection projection,
        List<String> included,
        @Nullable Throughput throughput,
        boolean backfilling) {
    public enum Projection {
        ALL,
        KEYS_ONLY,
        INCLUDE
    }

    public static Index global(String name, KeySchema keys, Projection projection, List<String> included) {
        return new Index(name, UUID.randomUUID(), false, keys, projection, included, null, false);
    }

    public static Index local(String name, KeySchema keys, Projection projection, List<String> included) {
        return new Index(name, UUID.randomUUID(), true, keys, projection, included, null, false);
    }

    public Index withThroughput(@Nullable Throughput changed) {
        return new Index(name, id, local, keys, projection, included, changed, backfilling);
    }

    public Index withBackfilling(boolean changed) {
        return new Index(name, id, local, keys, projection, included, throughput, changed);
    }

    /** What the index holds of an item in a table with those keys. */
    public Item project(Item item, KeySchema tableKeys) {
        if (projection == Projection.ALL) {
            return item;
        }
        Set<String> names = new HashSet<>(included);
        names.addAll(keys.names());
        names.addAll(tableKeys.names());
        return item.only(names);
    }
}
