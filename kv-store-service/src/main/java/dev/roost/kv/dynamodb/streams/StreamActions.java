package dev.roost.kv.dynamodb.streams;

import static dev.roost.kv.dynamodb.wire.DynamoError.validation;
import static dev.roost.kv.dynamodb.wire.Shape.member;
import static dev.roost.kv.dynamodb.wire.Shape.oneOf;
import static dev.roost.kv.dynamodb.wire.Shape.required;
import static dev.roost.kv.dynamodb.wire.Shape.structure;

import dev.roost.kv.dynamodb.wire.Action;
import dev.roost.kv.dynamodb.wire.Call;
import dev.roost.kv.dynamodb.wire.DynamoError;
import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.dynamodb.wire.Json;
import dev.roost.kv.dynamodb.wire.Shape;
import dev.roost.kv.dynamodb.wire.StreamArn;
import dev.roost.kv.lifecycle.Tables;
import dev.roost.kv.refusals.Refusal;
import dev.roost.kv.streams.Position;
import dev.roost.kv.streams.Streams;
import dev.roost.kv.tables.ItemTable;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** The four calls of the Streams API. */
@Component
final class StreamActions implements Action.Group {
    private static final String ARN = "StreamArn";
    private static final String LIMIT = "Limit";
    private static final String SHARD = "ShardId";
    private static final String SEQUENCE = "SequenceNumber";
    private static final String TYPE = "ShardIteratorType";
    private static final String ITERATOR = "ShardIterator";
    private static final String AFTER_STREAM = "ExclusiveStartStreamArn";
    private static final String AFTER_SHARD = "ExclusiveStartShardId";
    private static final String FILTER = "ShardFilter";
    private static final int MAX_LISTED = 100;
    private static final int MAX_RECORDS = 1000;

    private final Tables tables;
    private final Streams streams;
    private final Clock clock;

    StreamActions(Tables tables, Streams streams, Clock clock) {
        this.tables = tables;
        this.streams = streams;
        this.clock = clock;
    }

    @Override
    public String service() {
        return "DynamoDBStreams_20120810";
    }

    @Override
    public List<Action> actions() {
        Shape arn = Shape.TEXT.length(37, 1024);
        Shape shard = Shape.TEXT.length(28, 65);
        Shape.Member limit = member(LIMIT, Shape.INTEGER.range(1, MAX_LISTED));
        return List.of(
                new Action(
                        "ListStreams", this::list, member("TableName", Shape.NAME), limit, member(AFTER_STREAM, arn)),
                new Action(
                        "DescribeStream",
                        this::describe,
                        required(ARN, arn),
                        limit,
                        member(AFTER_SHARD, shard),
                        member(FILTER, structure(FILTER, member("Type", oneOf("CHILD_SHARDS")), member(SHARD, shard)))),
                new Action(
                        "GetShardIterator",
                        this::iterator,
                        required(ARN, arn),
                        required(SHARD, shard),
                        required(TYPE, oneOf("AFTER_SEQUENCE_NUMBER", "LATEST", "AT_SEQUENCE_NUMBER", "TRIM_HORIZON")),
                        member(SEQUENCE, Shape.TEXT.length(21, 40))),
                new Action(
                        "GetRecords",
                        this::records,
                        required(ITERATOR, Shape.TEXT.length(1, 2048)),
                        member(LIMIT, Shape.INTEGER.range(1, MAX_RECORDS))));
    }

    /** By table, and then oldest first. */
    private ObjectNode list(Call call) {
        Input request = call.input();
        int limit = (int) request.number(LIMIT, MAX_LISTED);
        StreamArn after =
                request.has(AFTER_STREAM) ? StreamArn.parse(request.text(AFTER_STREAM)) : new StreamArn("", "");
        Comparator<StreamArn> order = Comparator.comparing(StreamArn::table).thenComparing(StreamArn::label);
        List<Feed> feeds = candidates(call)
                .flatMap(Feed::allOf)
                .filter(feed -> order.compare(feed.arn(), after) > 0)
                .limit(limit + 1L)
                .toList();
        ObjectNode reply = Json.object()
                .set("Streams", Json.array(feeds.stream().limit(limit).toList(), feed -> feed.summary(call.region())));
        return feeds.size() > limit
                ? reply.put("LastEvaluatedStreamArn", feeds.get(limit - 1).arn().in(call.region()))
                : reply;
    }

    private Stream<ItemTable> candidates(Call call) {
        if (call.input().has("TableName")) {
            String name = call.input().text("TableName");
            return Stream.of(table(name, call).orElseThrow(() -> DynamoError.notFound("Table", name)));
        }
        return tables.all("", call.deadline());
    }

    private ObjectNode describe(Call call) {
        Input request = call.input();
        Feed feed = feed(StreamArn.parse(request.text(ARN)), call);
        int limit = (int) request.number(LIMIT, MAX_LISTED);
        // Shards never split, so the only filter, which asks for a shard's children, leaves none.
        List<String> ids = feed.shardIds().stream()
                .filter(id -> !request.has(FILTER) && id.compareTo(request.text(AFTER_SHARD, "")) > 0)
                .toList();
        ObjectNode description =
                feed.description(call.region(), ids.stream().limit(limit).toList());
        return Json.object()
                .set(
                        "StreamDescription",
                        ids.size() > limit ? description.put("LastEvaluatedShardId", ids.get(limit - 1)) : description);
    }

    private ObjectNode iterator(Call call) {
        Input request = call.input();
        String type = request.text(TYPE);
        if (type.endsWith("SEQUENCE_NUMBER") != request.has(SEQUENCE)) {
            throw validation(
                    "Must either specify (1) AT_SEQUENCE_NUMBER or AFTER_SEQUENCE_NUMBER and a SequenceNumber, or "
                            + "(2) TRIM_HORIZON or LATEST and no SequenceNumber");
        }
        Feed feed = feed(StreamArn.parse(request.text(ARN)), call);
        int shard = feed.shardIds().indexOf(request.text(SHARD));
        if (shard < 0) {
            throw new DynamoError("ResourceNotFoundException", "Requested resource not found: Shard does not exist");
        }
        Position position = switch (type) {
            case "TRIM_HORIZON" -> streams.oldest(feed.stream());
            case "LATEST" -> streams.latest();
            case "AT_SEQUENCE_NUMBER" -> streams.kept(sequence(request));
            default -> streams.kept(sequence(request)).next();
        };
        return Json.object()
                .put(ITERATOR, new ShardIterator(feed.arn(), shard, position, clock.instant()).text(call.region()));
    }

    private ObjectNode records(Call call) {
        ShardIterator from = ShardIterator.parse(call.input().text(ITERATOR), clock.instant());
        Feed feed = feed(from.stream(), call);
        if (from.shard() >= feed.shardIds().size()) {
            throw ShardIterator.malformed();
        }
        int limit = (int) call.input().number(LIMIT, MAX_RECORDS);
        Streams.Records read =
                streams.read(feed.table(), feed.stream(), from.shard(), from.position(), limit, call.deadline());
        ObjectNode reply =
                Json.object().set("Records", Json.array(read.records(), record -> feed.record(record, call.region())));
        if (read.next() != null) {
            reply.put(
                    "NextShardIterator",
                    new ShardIterator(from.stream(), from.shard(), read.next(), clock.instant()).text(call.region()));
        }
        return reply;
    }

    private Feed feed(StreamArn arn, Call call) {
        return table(arn.table(), call).stream()
                .flatMap(Feed::allOf)
                .filter(feed -> feed.arn().equals(arn))
                .findFirst()
                .orElseThrow(() -> DynamoError.notFound("Stream", arn.in(call.region())));
    }

    private Optional<ItemTable> table(String name, Call call) {
        try {
            return Optional.of(tables.describe(name, call.deadline()));
        } catch (Refusal.TableNotFound refusal) {
            return Optional.empty();
        }
    }

    private static Position sequence(Input request) {
        return Position.parse(request.text(SEQUENCE))
                .orElseThrow(() -> validation("Invalid SequenceNumber for the shard"));
    }
}
