package dev.roost.kv.dynamodb.items;

import static dev.roost.kv.dynamodb.wire.DynamoError.validation;

import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.tables.KeySchema;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.Value;
import java.util.HashSet;
import java.util.List;

/** Checks of the keys that requests name items by. */
public final class Keys {
    public static final String MISMATCH = "The provided key element does not match the schema";

    private Keys() {}

    /** Throws {@link DynamoError}, or {@link Refusal.InvalidKey} for a value that is empty or too long. */
    static void check(ItemTable table, Item key) {
        if (key.attributes().size() != table.keys().names().size()) {
            throw validation(MISMATCH);
        }
        checkTypes(table.keys(), key);
        table.keys().check(key, null);
    }

    public static void checkTypes(KeySchema keys, Item item) {
        if (!haveTypes(keys, item)) {
            throw validation(MISMATCH);
        }
    }

    public static boolean haveTypes(KeySchema keys, Item item) {
        return keys.attributes().stream().allMatch(key -> {
            Value value = item.get(key.name());
            return value != null && value.type() == key.type();
        });
    }

    public static void checkDistinct(List<Item> keys) {
        if (new HashSet<>(keys).size() < keys.size()) {
            throw validation("Provided list of item keys contains duplicates");
        }
    }
}
