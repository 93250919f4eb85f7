package dev.roost.kv.dynamodb.tables;

import dev.roost.kv.dynamodb.wire.Json;
import dev.roost.kv.dynamodb.wire.StreamArn;
import dev.roost.kv.dynamodb.wire.TableNames;
import dev.roost.kv.sizes.Size;
import dev.roost.kv.tables.Definition;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.tables.Throughput;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A table as DescribeTable gives it. */
final class Descriptions {
    static final String BILLING = "BillingModeSummary";
    static final String GLOBAL = "GlobalSecondaryIndexes";
    static final String LOCAL = "LocalSecondaryIndexes";
    static final String INDEX_STATUS = "IndexStatus";
    static final String ACTIVE = "ACTIVE";
    static final String CREATING = "CREATING";

    /** What DynamoDB has ready for a new table on demand. Roost needs no warming, so it is true here too. */
    private static final Throughput WARM_ON_DEMAND = new Throughput(12_000, 4_000);

    private Descriptions() {}

    /** Every change is complete when it is answered. {@code status} is what DynamoDB says in that answer. */
    static ObjectNode of(ItemTable table, String status, Map<UUID, Size> sizes, String region, Instant now) {
        Size size = sizes.getOrDefault(table.id(), Size.EMPTY);
        Definition definition = table.definition();
        Settings settings = new Settings(definition);
        String arn = TableNames.arn(region, table.name());
        ObjectNode json = withThroughput(settings.ofTable(), definition.throughput(), now)
                .put("TableName", table.name())
                .put("TableArn", arn)
                .put("TableId", table.id().toString())
                .put("TableStatus", status)
                .put("CreationDateTime", Json.seconds(table.createdAt()))
                .put("ItemCount", size.items())
                .put("TableSizeBytes", size.bytes())
                .put(Settings.PROTECTION.name(), definition.protectedFromDeletion())
                .set(Schemas.KEY_SCHEMA, Schemas.json(definition.keys()))
                .set(
                        Schemas.DEFINITIONS,
                        Json.array(
                                Schemas.typesOf(definition).entrySet(),
                                type -> Json.object()
                                        .put("AttributeName", type.getKey())
                                        .put("AttributeType", type.getValue().name())));
        if (definition.throughput() == null || json.has(BILLING)) {
            json.withObjectProperty(BILLING)
                    .put(Billing.MODE.name(), definition.throughput() == null ? Billing.PER_REQUEST : "PROVISIONED");
        }
        for (Index index : definition.indexes()) {
            String indexStatus = index.backfilling() || status.equals(CREATING) ? CREATING : ACTIVE;
            json.withArrayProperty(index.local() ? LOCAL : GLOBAL)
                    .add(index(index, indexStatus, sizes.getOrDefault(index.id(), Size.EMPTY), settings, arn, now));
        }
        table.openStream()
                .ifPresent(stream -> json.putObject(StreamSpecification.NAME)
                        .put("StreamEnabled", true)
                        .put("StreamViewType", stream.view().name()));
        if (!table.streams().isEmpty()) {
            StreamArn latest =
                    StreamArn.of(table, table.streams().get(table.streams().size() - 1));
            json.put("LatestStreamArn", latest.in(region)).put("LatestStreamLabel", latest.label());
        }
        return json;
    }

    private static ObjectNode index(
            Index index, String status, Size size, Settings settings, String tableArn, Instant now) {
        ObjectNode json = index.local()
                ? Json.object()
                : withThroughput(settings.ofIndex(index.name()), index.throughput(), now)
                        .put(INDEX_STATUS, status);
        json.put(Schemas.INDEX_NAME, index.name())
                .put("IndexArn", tableArn + "/index/" + index.name())
                .put("ItemCount", size.items())
                .put("IndexSizeBytes", size.bytes())
                .set(Schemas.KEY_SCHEMA, Schemas.json(index.keys()));
        ObjectNode projection = json.putObject("Projection")
                .put("ProjectionType", index.projection().name());
        index.included()
                .forEach(
                        name -> projection.withArrayProperty("NonKeyAttributes").add(name));
        return index.backfilling() ? json.put("Backfilling", true) : json;
    }

    /** Clients expect both kinds of throughput on every table, on demand or not. */
    private static ObjectNode withThroughput(ObjectNode settings, @Nullable Throughput throughput, Instant now) {
        ObjectNode provisioned = settings.withObjectProperty(Billing.PROVISIONED.name());
        provisioned
                .put("NumberOfDecreasesToday", Settings.decreasesToday(provisioned, now))
                .put(Billing.READS, throughput == null ? 0 : throughput.reads())
                .put(Billing.WRITES, throughput == null ? 0 : throughput.writes());
        Throughput ready = Objects.requireNonNullElse(throughput, WARM_ON_DEMAND);
        ObjectNode warm = settings.withObjectProperty(Billing.WARM.name()).put("Status", ACTIVE);
        warm.putIfAbsent(Billing.WARM_UNITS.get(0), warm.numberNode(ready.reads()));
        warm.putIfAbsent(Billing.WARM_UNITS.get(1), warm.numberNode(ready.writes()));
        return settings;
    }
}
