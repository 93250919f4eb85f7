package dev.roost.kv.dynamodb.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.kv.dynamodb.tables.Schemas;
import dev.roost.kv.dynamodb.wire.Attributes;
import dev.roost.kv.dynamodb.wire.Json;
import dev.roost.kv.dynamodb.wire.StreamArn;
import dev.roost.kv.streams.Position;
import dev.roost.kv.streams.StreamRecord;
import dev.roost.kv.tables.ChangeStream;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.values.Item;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One stream of a table, and the JSON of its shards and its records. */
record Feed(ItemTable table, ChangeStream stream) {
    static Stream<Feed> allOf(ItemTable table) {
        return table.streams().stream().map(stream -> new Feed(table, stream));
    }

    StreamArn arn() {
        return StreamArn.of(table, stream);
    }

    /** In the order of the shards' numbers, which is also that of the ids. */
    List<String> shardIds() {
        return IntStream.range(0, stream.shards())
                .mapToObj(shard -> String.format(
                        Locale.ROOT, "shardId-%020d-%08x", stream.openedAt().toEpochMilli(), shard))
                .toList();
    }

    ObjectNode summary(String region) {
        return Json.object()
                .put("StreamArn", arn().in(region))
                .put("TableName", table.name())
                .put("StreamLabel", arn().label());
    }

    ObjectNode description(String region, List<String> shardIds) {
        return summary(region)
                .put("StreamStatus", stream.closedAt() == null ? "ENABLED" : "DISABLED")
                .put("StreamViewType", stream.view().name())
                .put("CreationRequestDateTime", Json.seconds(stream.openedAt()))
                .set("KeySchema", Schemas.json(table.keys()))
                .set("Shards", Json.array(shardIds, this::shard));
    }

    ObjectNode record(StreamRecord record, String region) {
        String sequence = record.position().digits();
        ObjectNode json = Json.object()
                .put(
                        "eventID",
                        UUID.nameUUIDFromBytes((stream.id() + sequence).getBytes(UTF_8))
                                .toString()
                                .replace("-", ""))
                .put("eventName", record.kind().name())
                .put("eventVersion", "1.1")
                .put("eventSource", "aws:dynamodb")
                .put("awsRegion", region);
        if (record.expired()) {
            json.putObject("userIdentity")
                    .put("PrincipalId", "dynamodb.amazonaws.com")
                    .put("Type", "Service");
        }
        ObjectNode change = json.putObject("dynamodb")
                .put("ApproximateCreationDateTime", record.position().time().getEpochSecond())
                .put("SequenceNumber", sequence)
                .put("StreamViewType", stream.view().name());
        change.put(
                "SizeBytes",
                image(change, "Keys", record.key())
                        + image(change, "NewImage", record.after())
                        + image(change, "OldImage", record.before()));
        return json;
    }

    private ObjectNode shard(String id) {
        ObjectNode json = Json.object().put("ShardId", id);
        ObjectNode range = json.putObject("SequenceNumberRange")
                .put("StartingSequenceNumber", Position.at(stream.openedAt()).digits());
        if (stream.closedAt() != null) {
            range.put("EndingSequenceNumber", Position.at(stream.closedAt()).digits());
        }
        return json;
    }

    /** Adds the item, if there is one, and returns its size. */
    private static int image(ObjectNode change, String field, @Nullable Item item) {
        if (item == null) {
            return 0;
        }
        change.set(field, Attributes.json(item));
        return item.size();
    }
}
