package dev.roost.fanout.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.common.http.Codecs;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.UserId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;

/** A request's JSON object. A field that is null counts as absent. */
public final class JsonBody {
    public static final int MAX_DATA_BYTES = 8 << 10;

    private static final int LONGEST_NAME_SHOWN = 64;

    private final JsonNode json;

    /** Refuses any field but {@code fields}, so that none is ignored in silence. */
    public JsonBody(byte[] body, String... fields) {
        this(parse(body), fields);
    }

    private JsonBody(JsonNode json, String... fields) {
        this.json = json;
        if (!json.isObject()) {
            throw Problem.badRequest("invalid_json", "the body must be a JSON object");
        }
        for (String name : json.propertyNames()) {
            if (!Arrays.asList(fields).contains(name)) {
                String shown = name.length() <= LONGEST_NAME_SHOWN && isStorable(name) ? " " + name : "";
                throw Problem.badRequest(
                        "unknown_field",
                        "the body has an unknown field" + shown + "; it takes " + String.join(", ", fields));
            }
        }
    }

    private static JsonNode parse(byte[] body) {
        try {
            return Codecs.JSON.readTree(body);
        } catch (StreamConstraintsException e) {
            throw Problem.badRequest(
                    "json_too_complex",
                    "the body is past a limit on JSON: nesting of " + Codecs.MAX_NESTING
                            + " levels, numbers of 1000 digits, names of 50000 characters");
        } catch (JacksonException e) {
            String where =
                    e.getLocation() == null ? "" : " at byte " + e.getLocation().getByteOffset();
            throw Problem.badRequest(
                    "invalid_json", "the body is not valid JSON in UTF-8" + where + ", or repeats a field");
        } catch (NumberFormatException e) {
            throw Problem.badRequest("invalid_json", "the body holds a number whose exponent is out of range");
        }
    }

    public @Nullable String text(String field) {
        JsonNode value = get(field, JsonNode::isString, "a string");
        return value == null ? null : storable(field, value).asString();
    }

    /** Whether the field is there at all, if only as null. */
    public boolean names(String field) {
        return json.has(field);
    }

    /** The app's own object in the field {@code data}, as text. */
    public @Nullable String data() {
        JsonNode value = get("data", JsonNode::isObject, "a JSON object");
        String data = value == null ? null : Codecs.JSON.writeValueAsString(storable("data", value));
        if (data != null && data.getBytes(UTF_8).length > MAX_DATA_BYTES) {
            throw Problem.unprocessable("data_too_large", "data must be at most " + MAX_DATA_BYTES + " bytes");
        }
        return data;
    }

    /** The object in a field, or null if it holds anything else. */
    public @Nullable JsonBody inner(String field, String... fields) {
        return json.path(field).isObject() ? new JsonBody(json.get(field), fields) : null;
    }

    public boolean flag(String field) {
        JsonNode value = get(field, JsonNode::isBoolean, "true or false");
        return value != null && value.asBoolean();
    }

    /** One of an enum's names, in lower case. */
    public <E extends Enum<E>> E choice(String field, E otherwise) {
        List<E> all = List.of(otherwise.getDeclaringClass().getEnumConstants());
        List<String> names =
                all.stream().map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
        JsonNode value = get(field, name -> name.isString() && names.contains(name.asString()), "one of " + names);
        return value == null ? otherwise : all.get(names.indexOf(value.asString()));
    }

    public List<String> texts(String field) {
        return each(field, JsonNode::isString, "strings")
                .map(text -> storable(field, text).asString())
                .toList();
    }

    public List<Long> numbers(String field) {
        return each(field, JsonNode::isInt, "whole numbers")
                .map(JsonNode::asLong)
                .toList();
    }

    private Stream<JsonNode> each(String field, Predicate<JsonNode> hasType, String types) {
        JsonNode value =
                get(field, array -> array.isArray() && array.valueStream().allMatch(hasType), "an array of " + types);
        return value == null ? Stream.empty() : value.valueStream();
    }

    public int count(String field) {
        JsonNode value = json.path(field);
        if (!value.isInt() || value.asInt() < 0) {
            throw wrongType(field, "a whole number from 0");
        }
        return value.asInt();
    }

    public List<UserId> users(String field, int most) {
        JsonNode value = get(field, JsonNode::isArray, "an array of user ids");
        if (value != null && value.size() > most) {
            throw Problem.unprocessable("too_many_" + field, field + " may hold at most " + most + " user ids");
        }
        String each = "each of " + field;
        return value == null
                ? List.of()
                : value.valueStream()
                        .map(id -> UserId.parse(id.isString() ? id.asString() : null, each))
                        .toList();
    }

    private @Nullable JsonNode get(String field, Predicate<JsonNode> hasType, String type) {
        if (!json.hasNonNull(field)) {
            return null;
        }
        if (!hasType.test(json.get(field))) {
            throw wrongType(field, type);
        }
        return json.get(field);
    }

    private static Problem wrongType(String field, String type) {
        return Problem.badRequest("invalid_field", field + " must be " + type);
    }

    private static JsonNode storable(String field, JsonNode value) {
        if (!isStorable(value)) {
            throw Problem.unprocessable(
                    "invalid_characters", field + " must not hold a NUL or half of a surrogate pair");
        }
        return value;
    }

    private static boolean isStorable(JsonNode value) {
        return value.isString()
                ? isStorable(value.asString())
                : value.propertyNames().stream().allMatch(JsonBody::isStorable)
                        && value.valueStream().allMatch(JsonBody::isStorable);
    }

    private static boolean isStorable(String text) {
        return text.indexOf(0) < 0 && UTF_8.newEncoder().canEncode(text);
    }
}
