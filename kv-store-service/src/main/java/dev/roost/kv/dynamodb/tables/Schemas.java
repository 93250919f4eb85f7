package dev.roost.kv.dynamodb.tables;

import static dev.roost.kv.dynamodb.wire.DynamoError.invalid;
import static dev.roost.kv.dynamodb.wire.DynamoError.validation;
import static dev.roost.kv.dynamodb.wire.Shape.listOf;
import static dev.roost.kv.dynamodb.wire.Shape.member;
import static dev.roost.kv.dynamodb.wire.Shape.oneOf;
import static dev.roost.kv.dynamodb.wire.Shape.required;
import static dev.roost.kv.dynamodb.wire.Shape.structure;
import static java.util.Objects.requireNonNull;

import dev.roost.kv.dynamodb.wire.Attributes;
import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.dynamodb.wire.Json;
import dev.roost.kv.dynamodb.wire.Shape;
import dev.roost.kv.tables.Definition;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.KeySchema;
import dev.roost.kv.values.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;

/** Reads key schemas and indexes, with the types that a request's {@code AttributeDefinitions} give. */
public final class Schemas {
    static final String DEFINITIONS = "AttributeDefinitions";
    static final String KEY_SCHEMA = "KeySchema";
    static final String INDEX_NAME = "IndexName";
    static final int MAX_GLOBAL = 20;

    private static final String ATTRIBUTE_NAME = "AttributeName";
    private static final String INCLUDED = "NonKeyAttributes";
    private static final int MAX_INCLUDED = 100;
    private static final Shape ATTRIBUTE = Shape.TEXT.length(1, 255);

    static final Shape DEFINITION_LIST = listOf(structure(
            "AttributeDefinition",
            required(ATTRIBUTE_NAME, ATTRIBUTE),
            required("AttributeType", oneOf("B", "N", "S"))));
    static final Shape.Member KEYS = required(
            KEY_SCHEMA,
            listOf(structure(
                            "KeySchemaElement",
                            required(ATTRIBUTE_NAME, ATTRIBUTE),
                            required("KeyType", oneOf("HASH", "RANGE"))))
                    .length(1, 2));
    static final Shape.Member NAME = required(INDEX_NAME, Shape.NAME);
    static final Shape.Member PROJECTION = required(
            "Projection",
            structure(
                    "Projection",
                    member("ProjectionType", oneOf("ALL", "INCLUDE", "KEYS_ONLY")),
                    member(INCLUDED, listOf(ATTRIBUTE).length(1, 20))));
    static final Shape GLOBAL_INDEX = structure(
            "GlobalSecondaryIndex", KEYS, PROJECTION, NAME, Billing.PROVISIONED, Billing.ON_DEMAND, Billing.WARM);

    private final List<String> names;
    private final Map<String, Value.Type> types = new HashMap<>();

    Schemas(Input request) {
        names = request.parts(DEFINITIONS).stream()
                .map(definition -> definition.text(ATTRIBUTE_NAME))
                .toList();
        request.parts(DEFINITIONS)
                .forEach(definition -> types.put(
                        definition.text(ATTRIBUTE_NAME), Value.Type.valueOf(definition.text("AttributeType"))));
    }

    public static ArrayNode json(KeySchema keys) {
        return Json.array(
                keys.attributes(),
                key -> Json.object()
                        .put(ATTRIBUTE_NAME, key.name())
                        .put("KeyType", key.equals(keys.partition()) ? "HASH" : "RANGE"));
    }

    /** The key attributes of a table and of its indexes, by name. */
    static SortedMap<String, Value.Type> typesOf(Definition table) {
        SortedMap<String, Value.Type> types = new TreeMap<>();
        Stream.concat(Stream.of(table.keys()), table.indexes().stream().map(Index::keys))
                .flatMap(keys -> keys.attributes().stream())
                .forEach(key -> types.put(key.name(), key.type()));
        return types;
    }

    static void checkProjectedCount(List<Index> indexes) {
        int count = indexes.stream().mapToInt(index -> index.included().size()).sum();
        if (count > MAX_INCLUDED) {
            throw invalid(
                    "Number of projected attributes in all indexes exceeds limit of 100, number of projected attributes: "
                            + count);
        }
    }

    /** Only the new index's keys count: DynamoDB ignores the other definitions, even if they contradict the table. */
    void checkTypesKept(Input index, Definition table) {
        Map<String, Value.Type> existing = typesOf(table);
        for (KeySchema.Attribute key : keys(index).attributes()) {
            Value.Type type = existing.get(key.name());
            if (type != null && type != key.type()) {
                throw invalid("Attributes cannot be redefined. Please check that your attribute has the same type as "
                        + "previously defined. Existing schema: " + key.name() + ":" + type
                        + " New schema: " + key.name() + ":" + key.type());
            }
        }
    }

    KeySchema tableKeys(Input request) {
        if (request.parts(KEY_SCHEMA).size() > names.size()) {
            throw validation("Invalid KeySchema: Some index key attribute have no definition");
        }
        KeySchema keys = keys(request);
        if (types.size() < names.size()) {
            throw validation("Cannot have two attributes with the same name");
        }
        return keys;
    }

    Index global(Input index) {
        return Index.global(index.text(INDEX_NAME), keys(index), projection(index), included(index));
    }

    Index local(Input index, KeySchema table) {
        String name = index.text(INDEX_NAME);
        if (table.sort() == null) {
            throw invalid(
                    "Table KeySchema does not have a range key, which is required when specifying a LocalSecondaryIndex");
        }
        KeySchema keys = keys(index);
        if (keys.sort() == null) {
            throw invalid("Index KeySchema does not have a range key for index: " + name);
        }
        if (!keys.partition().equals(table.partition())) {
            throw invalid("Index KeySchema does not have the same leading hash key as table KeySchema for index: "
                    + name + ". index hash key: " + keys.partition().name() + ", table hash key: "
                    + table.partition().name());
        }
        return Index.local(name, keys, projection(index), included(index));
    }

    void checkAllUsed(Definition table) {
        Set<String> used = typesOf(table).keySet();
        if (used.size() < names.size()) {
            throw invalid(
                    table.indexes().isEmpty()
                            ? "Number of attributes in KeySchema does not exactly match number of attributes defined in AttributeDefinitions"
                            : "Some AttributeDefinitions are not used. AttributeDefinitions: " + names + ", keys used: "
                                    + used);
        }
    }

    private KeySchema keys(Input owner) {
        List<Input> elements = owner.parts(KEY_SCHEMA);
        List<String> keys =
                elements.stream().map(element -> element.text(ATTRIBUTE_NAME)).toList();
        if (!names.containsAll(keys)) {
            throw invalid("Some index key attributes are not defined in AttributeDefinitions. Keys: " + keys
                    + ", AttributeDefinitions: " + names);
        }
        if (!elements.get(0).text("KeyType").equals("HASH")) {
            throw validation("Invalid KeySchema: The first KeySchemaElement is not a HASH key type");
        }
        if (keys.size() == 1) {
            return new KeySchema(attribute(keys.get(0)), null);
        }
        if (keys.get(0).equals(keys.get(1))) {
            throw validation("Both the Hash Key and the Range Key element in the KeySchema have the same name");
        }
        if (!elements.get(1).text("KeyType").equals("RANGE")) {
            throw validation("Invalid KeySchema: The second KeySchemaElement is not a RANGE key type");
        }
        return new KeySchema(attribute(keys.get(0)), attribute(keys.get(1)));
    }

    private KeySchema.Attribute attribute(String name) {
        return new KeySchema.Attribute(Attributes.name(name), requireNonNull(types.get(name)));
    }

    private static Index.Projection projection(Input index) {
        Input projection = index.part(PROJECTION.name());
        if (!projection.has("ProjectionType")) {
            throw invalid("Unknown ProjectionType: null");
        }
        Index.Projection type = Index.Projection.valueOf(projection.text("ProjectionType"));
        if (projection.has(INCLUDED) != (type == Index.Projection.INCLUDE)) {
            throw invalid("ProjectionType is " + type + ", but NonKeyAttributes is "
                    + (projection.has(INCLUDED) ? "" : "not ") + "specified");
        }
        return type;
    }

    private static List<String> included(Input index) {
        List<String> included = index.part(PROJECTION.name()).texts(INCLUDED);
        for (String name : included) {
            if (Collections.frequency(included, Attributes.name(name)) > 1) {
                throw invalid("Duplicate element in NonKeyAttributes: " + name);
            }
        }
        return included;
    }
}
