package dev.roost.kv.dynamodb.batches;

import static dev.roost.kv.dynamodb.wire.Shape.listOf;
import static dev.roost.kv.dynamodb.wire.Shape.mapOf;
import static dev.roost.kv.dynamodb.wire.Shape.member;
import static dev.roost.kv.dynamodb.wire.Shape.required;
import static dev.roost.kv.dynamodb.wire.Shape.structure;

import dev.roost.kv.cassandra.Parallel;
import dev.roost.kv.dynamodb.expressions.Expressions;
import dev.roost.kv.dynamodb.items.Keys;
import dev.roost.kv.dynamodb.items.Lookup;
import dev.roost.kv.dynamodb.wire.Action;
import dev.roost.kv.dynamodb.wire.Attributes;
import dev.roost.kv.dynamodb.wire.Call;
import dev.roost.kv.dynamodb.wire.CapacityReport;
import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.dynamodb.wire.Json;
import dev.roost.kv.dynamodb.wire.Shape;
import dev.roost.kv.dynamodb.wire.TableNames;
import dev.roost.kv.lifecycle.Tables;
import dev.roost.kv.reads.Found;
import dev.roost.kv.reads.Reads;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.values.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** BatchGetItem. */
@Component
final class BatchGet implements Action.Group {
    private static final String NAME = "BatchGetItem";
    private static final String KEYS = "Keys";
    private static final int MAX_KEYS = 100;
    private static final int MAX_REPLY_BYTES = 16_000_000;
    /** The JSON of many small values is several times their size, and the gateway passes no reply over 32 MB. */
    private static final int MAX_JSON_BYTES = 24 << 20;

    private static final Shape PART = structure(
            "KeysAndAttributes",
            required(KEYS, listOf(Shape.ATTRIBUTES).length(1, MAX_KEYS).terse()),
            Lookup.CONSISTENT,
            Lookup.PROJECTION,
            Expressions.NAMES,
            Lookup.ATTRIBUTES_TO_GET);

    private final Tables tables;
    private final Reads reads;
    private final Parallel parallel;

    private record Part(String reference, Input request, List<Lookup> lookups) {}

    private record Get(Part part, ItemTable table, Lookup lookup, Item key) {}

    BatchGet(Tables tables, Reads reads, Parallel parallel) {
        this.tables = tables;
        this.reads = reads;
        this.parallel = parallel;
    }

    @Override
    public List<Action> actions() {
        return List.of(
                new Action(NAME, this::run, CapacityReport.PARAMETER, member(Batches.REQUEST_ITEMS, mapOf(PART))));
    }

    private ObjectNode run(Call call) {
        List<Get> gets = plan(call);
        List<Optional<Found>> results = Batches.run(
                parallel,
                gets,
                get -> reads.get(
                        get.table(), get.key(), Lookup.isStrong(get.part().request()), call.deadline()));

        ObjectNode reply = Json.object();
        ObjectNode responses = reply.putObject("Responses");
        ObjectNode unprocessed = reply.putObject("UnprocessedKeys");
        CapacityReport capacity = new CapacityReport(call.input());
        int bytes = 0;
        int jsonBytes = 0;
        for (int i = 0; i < gets.size(); i++) {
            Get get = gets.get(i);
            ArrayNode items = responses.withArrayProperty(get.part().reference());
            Optional<Found> found = results.get(i);
            Optional<Item> item = found.flatMap(get.lookup()::project);
            found.ifPresent(read -> capacity.add(get.table(), read.consumed()));
            bytes += item.map(Item::size).orElse(0);
            if (found.isEmpty() || bytes > MAX_REPLY_BYTES || jsonBytes > MAX_JSON_BYTES) {
                leave(get, unprocessed.withObjectProperty(get.part().reference()));
            } else if (item.isPresent()) {
                ObjectNode json = Attributes.json(item.get());
                jsonBytes += Json.bytes(json).length;
                items.add(json);
            }
        }
        return capacity.intoList(reply);
    }

    private List<Get> plan(Call call) {
        Set<Map.Entry<String, JsonNode>> requested = Batches.parts(call.input(), NAME);
        Batches.checkCount(
                requested.stream()
                        .mapToInt(part -> part.getValue().get(KEYS).size())
                        .sum(),
                MAX_KEYS,
                NAME);
        List<Part> parts = new ArrayList<>();
        for (Map.Entry<String, JsonNode> part : requested) {
            Input request = new Input(part.getValue());
            Expressions expressions = Lookup.expressionsOf(request);
            List<Item> keys = part.getValue()
                    .get(KEYS)
                    .valueStream()
                    .map(Attributes::item)
                    .toList();
            Keys.checkDistinct(keys);
            parts.add(new Part(
                    part.getKey(),
                    request,
                    keys.stream().map(key -> new Lookup(key, expressions)).toList()));
        }
        List<Get> gets = new ArrayList<>();
        for (Part part : parts) {
            ItemTable table = tables.get(TableNames.of(part.reference()), call.deadline());
            part.lookups().forEach(lookup -> gets.add(new Get(part, table, lookup, lookup.keyIn(table))));
        }
        return gets;
    }

    /** What is left over is a request again, with the parameters that it had. */
    private static void leave(Get get, ObjectNode rest) {
        get.part().request().json().forEachEntry((name, value) -> {
            if (!name.equals(KEYS)) {
                rest.set(name, value);
            }
        });
        rest.withArrayProperty(KEYS).add(Attributes.json(get.key()));
    }
}
