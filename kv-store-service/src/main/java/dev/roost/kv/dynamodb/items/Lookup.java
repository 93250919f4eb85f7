package dev.roost.kv.dynamodb.items;

import static dev.roost.kv.dynamodb.wire.Shape.member;
import static dev.roost.kv.dynamodb.wire.Shape.required;

import dev.roost.kv.dynamodb.expressions.Expressions;
import dev.roost.kv.dynamodb.wire.Attributes;
import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.dynamodb.wire.Shape;
import dev.roost.kv.reads.Found;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.values.Item;
import java.util.List;
import java.util.Optional;

/** The read of one item, checked as far as it can be without its table. */
public record Lookup(Item key, Expressions expressions) {
    public static final Shape.Member KEY = required("Key", Shape.ATTRIBUTES);
    public static final Shape.Member PROJECTION = member(Expressions.PROJECTION, Shape.TEXT);
    public static final Shape.Member CONSISTENT = member("ConsistentRead", Shape.FLAG);
    public static final Shape.Member ATTRIBUTES_TO_GET = member("AttributesToGet", Shape.LEGACY);

    public static Lookup of(Input request) {
        return new Lookup(Attributes.item(request.json().get(KEY.name())), expressionsOf(request));
    }

    public static Expressions expressionsOf(Input request) {
        return Expressions.of(request, List.of(Expressions.PROJECTION));
    }

    public static boolean isStrong(Input request) {
        return request.flag(CONSISTENT.name(), false);
    }

    public Item keyIn(ItemTable table) {
        Keys.check(table, key);
        expressions.checkKeysAreScalars(table.definition());
        return key;
    }

    public Optional<Item> project(Found found) {
        return Optional.ofNullable(found.stored())
                .map(stored -> expressions.projection().of(stored.item()));
    }
}
