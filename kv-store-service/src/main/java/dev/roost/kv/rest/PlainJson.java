package dev.roost.kv.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.common.http.Codecs;
import dev.roost.common.http.Problem;
import dev.roost.kv.tables.KeySchema;
import dev.roost.kv.values.Bytes;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.Value;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Items as plain JSON. It has no binaries and no sets, so those are shown as base64 strings and as arrays. */
final class PlainJson {
    private static final int LONGEST_NUMBER = 200;

    private PlainJson() {}

    static JsonNode object(byte[] body) {
        try {
            JsonNode json = Codecs.JSON.readTree(body);
            if (!json.isObject()) {
                throw Problem.badRequest("invalid_body", "the body must be a JSON object");
            }
            return json;
        } catch (JacksonException | NumberFormatException e) {
            String cause =
                    e instanceof JacksonException known ? known.getOriginalMessage() : "a number is out of range";
            throw Problem.badRequest(
                    "invalid_body", "the body must be JSON of at most " + Codecs.MAX_NESTING + " levels: " + cause);
        }
    }

    /** The body with the key's attributes, which it may leave out but not contradict. */
    static Item item(byte[] body, Item key) {
        Map<String, Value> attributes = new LinkedHashMap<>(key.attributes());
        members(object(body)).forEach((name, value) -> {
            Value fromPath = attributes.putIfAbsent(name, value);
            if (name.isEmpty()) {
                throw Problem.unprocessable("invalid_item", "an attribute's name must not be empty");
            }
            if (fromPath != null && !toJson(fromPath).equals(toJson(value))) {
                throw Problem.unprocessable(
                        "invalid_key", "the key attribute " + name + " differs between the path and the body");
            }
        });
        return new Item(attributes);
    }

    /** {@code texts} has one for each key attribute. */
    static Item key(KeySchema keys, List<String> texts) {
        Map<String, Value> key = new LinkedHashMap<>();
        keys.attributes().forEach(attribute -> key.put(attribute.name(), key(attribute, texts.get(key.size()))));
        return new Item(key);
    }

    /** A key from a path or a parameter. */
    static Value.Scalar key(KeySchema.Attribute attribute, String text) {
        try {
            return switch (attribute.type()) {
                case N -> new Value.Num(new BigDecimal(text.length() > LONGEST_NUMBER ? "" : text));
                case B -> new Value.Bin(Bytes.of(Base64.getDecoder().decode(text)));
                default -> new Value.Str(text);
            };
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(
                    "invalid_key",
                    attribute.name() + " must be " + (attribute.type() == Value.Type.N ? "a number" : "base64"));
        }
    }

    private static Map<String, Value> members(JsonNode object) {
        Map<String, Value> members = new LinkedHashMap<>();
        object.properties().forEach(member -> members.put(text(member.getKey()), value(member.getValue())));
        return members;
    }

    private static Value value(JsonNode json) {
        return switch (json.getNodeType()) {
            case STRING -> new Value.Str(text(json.stringValue()));
            case NUMBER -> new Value.Num(json.decimalValue());
            case BOOLEAN -> new Value.Bool(json.booleanValue());
            case ARRAY ->
                new Value.ListOf(json.valueStream().map(PlainJson::value).toList());
            case OBJECT -> new Value.MapOf(members(json));
            default -> new Value.Null();
        };
    }

    /** JSON can spell half of a surrogate pair, which UTF-8 cannot store. */
    static String text(String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw Problem.badRequest("invalid_body", "a string must not hold an unpaired surrogate");
        }
        return text;
    }

    static JsonNode toJson(Item item) {
        return toJson(new Value.MapOf(item.attributes()));
    }

    private static JsonNode toJson(Value value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value instanceof Value.Str text) {
            return nodes.stringNode(text.value());
        } else if (value instanceof Value.Num number) {
            return nodes.rawValueNode(new RawValue(number.value().toPlainString()));
        } else if (value instanceof Value.Bin binary) {
            return nodes.stringNode(binary.value().toString());
        } else if (value instanceof Value.Bool truth) {
            return nodes.booleanNode(truth.value());
        } else if (value instanceof Value.ListOf list) {
            return nodes.arrayNode()
                    .addAll(list.values().stream().map(PlainJson::toJson).toList());
        } else if (value instanceof Value.SetOf set) {
            return nodes.arrayNode()
                    .addAll(set.values().stream().map(PlainJson::toJson).toList());
        } else if (value instanceof Value.MapOf map) {
            ObjectNode object = nodes.objectNode();
            map.values().forEach((name, member) -> object.set(name, toJson(member)));
            return object;
        }
        return nodes.nullNode();
    }
}
