package dev.roost.kv.dynamodb.tables;

import static dev.roost.kv.dynamodb.wire.DynamoError.invalid;
import static dev.roost.kv.dynamodb.wire.DynamoError.validation;
import static dev.roost.kv.dynamodb.wire.Shape.listOf;
import static dev.roost.kv.dynamodb.wire.Shape.member;
import static dev.roost.kv.dynamodb.wire.Shape.structure;

import dev.roost.kv.dynamodb.wire.DynamoError;
import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.dynamodb.wire.Json;
import dev.roost.kv.dynamodb.wire.Shape;
import dev.roost.kv.dynamodb.wire.TableNames;
import dev.roost.kv.tables.ChangeStream;
import dev.roost.kv.tables.Definition;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.tables.Throughput;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An UpdateTable request: checked by itself when it is made, and against a table when it is applied. */
final class Alteration {
    private static final String UPDATES = "GlobalSecondaryIndexUpdates";
    private static final String UPDATE = "Update";
    private static final String CREATE = "Create";
    private static final String DELETE = "Delete";
    private static final List<String> VERBS = List.of(UPDATE, CREATE, DELETE);

    static final List<Shape.Member> PARAMETERS = List.of(
            TableNames.PARAMETER,
            member(Schemas.DEFINITIONS, Schemas.DEFINITION_LIST),
            Billing.MODE,
            Billing.PROVISIONED,
            member(
                    UPDATES,
                    listOf(structure(
                            "GlobalSecondaryIndexUpdate",
                            member(
                                    UPDATE,
                                    structure(
                                            UPDATE,
                                            Schemas.NAME,
                                            Billing.PROVISIONED,
                                            Billing.ON_DEMAND,
                                            Billing.WARM)),
                            member(CREATE, Schemas.GLOBAL_INDEX),
                            member(DELETE, structure(DELETE, Schemas.NAME))))),
            StreamSpecification.PARAMETER,
            Settings.ENCRYPTION,
            Settings.CLASS,
            Settings.PROTECTION,
            Billing.ON_DEMAND,
            Billing.WARM);

    private final Input request;
    private final Instant now;
    private final Map<String, IndexChange> changes = new LinkedHashMap<>();

    private record IndexChange(String verb, Input index) {}

    Alteration(Input request, Instant now) {
        this.request = request;
        this.now = now;
        request.parts(UPDATES).forEach(this::add);
        List<String> others = PARAMETERS.stream()
                .map(Shape.Member::name)
                .filter(name ->
                        !List.of("TableName", Schemas.DEFINITIONS, UPDATES).contains(name))
                .toList();
        if (changes.isEmpty() && request.given(others).isEmpty()) {
            throw validation("At least one of ProvisionedThroughput, BillingMode, UpdateStreamEnabled, "
                    + "GlobalSecondaryIndexUpdates or SSESpecification or ReplicaUpdates is required");
        }
        if (mode().equals(Billing.PER_REQUEST)) {
            Billing.checkNotProvisioned(request);
        }
        if (changes.values().stream()
                        .filter(change -> !change.verb().equals(UPDATE))
                        .count()
                > 1) {
            throw limitExceeded("Only 1 online index can be created or deleted simultaneously per table");
        }
    }

    /** Whether DynamoDB would answer that the table is being updated. */
    boolean takesTime() {
        return !request.given(
                        List.of(Billing.MODE.name(), Billing.PROVISIONED.name(), UPDATES, StreamSpecification.NAME))
                .isEmpty();
    }

    /** Makes the description of the changed table say, as DynamoDB's answer does, what is happening to its indexes. */
    ObjectNode withIndexChanges(ObjectNode after, ObjectNode before) {
        for (JsonNode index : after.path(Descriptions.GLOBAL)) {
            if (asks(UPDATE, index)) {
                ((ObjectNode) index).put(Descriptions.INDEX_STATUS, "UPDATING");
            }
        }
        for (JsonNode index : before.path(Descriptions.GLOBAL)) {
            if (asks(DELETE, index)) {
                after.withArrayProperty(Descriptions.GLOBAL)
                        .add(((ObjectNode) index).put(Descriptions.INDEX_STATUS, "DELETING"));
            }
        }
        return after;
    }

    private boolean asks(String verb, JsonNode index) {
        IndexChange change = changes.get(index.path(Schemas.INDEX_NAME).asString());
        return change != null && change.verb().equals(verb);
    }

    Definition apply(ItemTable table) {
        Definition before = table.definition();
        Throughput throughput = throughput(before.throughput());
        Settings settings = new Settings(before);
        settings.set(request, throughput != null, now);
        Settings.noteChange(settings.ofTable(), before.throughput(), throughput, now);
        if (throughput == null && before.throughput() != null) {
            settings.notePerRequestSince(now);
        }
        return settings.into(before.withThroughput(throughput)
                .withIndexes(indexes(table, settings, throughput != null))
                .withStream(stream(table)));
    }

    private void add(Input update) {
        if (update.given(VERBS).isEmpty()) {
            throw invalid("One of GlobalSecondaryIndexUpdate.Update, GlobalSecondaryIndexUpdate.Create, "
                    + "GlobalSecondaryIndexUpdate.Delete must not be null");
        }
        for (String verb : update.given(VERBS)) {
            String name = update.part(verb).text(Schemas.INDEX_NAME);
            if (changes.put(name, new IndexChange(verb, update.part(verb))) != null) {
                throw invalid(
                        "Only one global secondary index update per index is allowed simultaneously. Index: " + name);
            }
        }
    }

    private String mode() {
        return request.text(Billing.MODE.name(), "");
    }

    private @Nullable Throughput throughput(@Nullable Throughput current) {
        if (mode().isEmpty() ? current == null : mode().equals(Billing.PER_REQUEST)) {
            Billing.checkNotProvisioned(request);
            return null;
        }
        Throughput requested = Billing.provisioned(request);
        if (requested == null) {
            if (!mode().isEmpty()) {
                throw invalid("ProvisionedThroughput must be specified when BillingMode is PROVISIONED");
            }
            return current;
        }
        if (requested.equals(current) && changes.isEmpty()) {
            throw unchanged("table", requested);
        }
        return requested;
    }

    private List<Index> indexes(ItemTable table, Settings settings, boolean provisioned) {
        Definition before = table.definition();
        List<Index> indexes = new ArrayList<>();
        changes.forEach((name, change) -> {
            if (!change.verb().equals(CREATE)
                    && before.index(name).filter(index -> !index.local()).isEmpty()) {
                throw DynamoError.notFound("Index", name);
            }
        });
        for (Index index : before.indexes()) {
            IndexChange change = changes.getOrDefault(
                    index.name(),
                    new IndexChange(UPDATE, new Input(Json.object().put(Schemas.INDEX_NAME, index.name()))));
            switch (change.verb()) {
                case CREATE -> throw validation("Attempting to create an index which already exists");
                case UPDATE ->
                    indexes.add(index.local() ? index : updated(index, change.index(), settings, provisioned));
                default -> {}
            }
        }
        changes.values().stream()
                .filter(change -> change.verb().equals(CREATE))
                .forEach(change -> indexes.add(created(change.index(), before, settings, provisioned)));
        Schemas.checkProjectedCount(indexes);
        return indexes;
    }

    /** An index follows its table's billing mode, whether or not the request names it. */
    private Index updated(Index index, Input change, Settings settings, boolean provisioned) {
        Throughput current = index.throughput();
        Settings.setLimits(settings.ofIndex(index.name()), change, provisioned);
        if (provisioned && current != null && !change.has(Billing.PROVISIONED.name())) {
            return index;
        }
        Throughput requested = Billing.ofIndex(change, provisioned);
        if (requested != null && requested.equals(current)) {
            throw unchanged("index " + index.name(), requested);
        }
        Settings.noteChange(settings.ofIndex(index.name()), current, requested, now);
        return index.withThroughput(requested);
    }

    private Index created(Input index, Definition table, Settings settings, boolean provisioned) {
        if (table.indexes().stream().filter(other -> !other.local()).count() >= Schemas.MAX_GLOBAL) {
            throw limitExceeded("Number of global secondary indexes exceeds per-table limit of " + Schemas.MAX_GLOBAL);
        }
        Schemas schemas = new Schemas(request);
        schemas.keepTypes(table);
        Settings.setLimits(settings.ofIndex(index.text(Schemas.INDEX_NAME)), index, provisioned);
        return schemas.global(index).withThroughput(Billing.ofIndex(index, provisioned));
    }

    private ChangeStream.@Nullable View stream(ItemTable table) {
        ChangeStream.View current = table.definition().stream();
        if (!request.has(StreamSpecification.NAME)) {
            return current;
        }
        ChangeStream.View requested = StreamSpecification.view(request, "updated");
        if ((requested == null) == (current == null)) {
            throw validation(
                    (current == null ? "Table has no stream to disable" : "Table already has an enabled stream")
                            + ": TableName: " + table.name());
        }
        return requested;
    }

    private static DynamoError unchanged(String owner, Throughput units) {
        String kind = owner.split(" ", 2)[0];
        return validation(
                "The provisioned throughput for the " + owner
                        + " will not change. The requested value equals the current value. "
                        + "Current ReadCapacityUnits provisioned for the " + kind + ": " + units.reads()
                        + ". Requested ReadCapacityUnits: " + units.reads()
                        + ". Current WriteCapacityUnits provisioned for the " + kind + ": " + units.writes()
                        + ". Requested WriteCapacityUnits: " + units.writes()
                        + ". Refer to the Amazon DynamoDB Developer Guide for current limits and how to request higher limits.");
    }

    private static DynamoError limitExceeded(String limit) {
        return new DynamoError("LimitExceededException", "Subscriber limit exceeded: " + limit);
    }
}
