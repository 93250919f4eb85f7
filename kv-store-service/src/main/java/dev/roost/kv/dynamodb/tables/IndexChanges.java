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
import dev.roost.kv.tables.Definition;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.Throughput;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What an UpdateTable request asks of a table's global indexes. */
final class IndexChanges {
    static final String NAME = "GlobalSecondaryIndexUpdates";
    private static final String UPDATE = "Update";
    private static final String CREATE = "Create";
    private static final String DELETE = "Delete";
    private static final List<String> VERBS = List.of(UPDATE, CREATE, DELETE);

    static final Shape.Member PARAMETER = member(
            NAME,
            listOf(structure(
                    "GlobalSecondaryIndexUpdate",
                    member(
                            UPDATE,
                            structure(UPDATE, Schemas.NAME, Billing.PROVISIONED, Billing.ON_DEMAND, Billing.WARM)),
                    member(CREATE, Schemas.GLOBAL_INDEX),
                    member(DELETE, structure(DELETE, Schemas.NAME)))));

    private final Input request;
    private final Instant now;
    private final Map<String, IndexChange> changes = new LinkedHashMap<>();

    private record IndexChange(String verb, Input index) {}

    IndexChanges(Input request, Instant now) {
        this.request = request;
        this.now = now;
        request.parts(NAME).forEach(this::add);
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    void checkOneAtATime() {
        long createdOrDeleted = changes.values().stream()
                .filter(change -> !change.verb().equals(UPDATE))
                .count();
        if (createdOrDeleted > 1) {
            throw limitExceeded("Only 1 online index can be created or deleted simultaneously per table");
        }
    }

    List<Index> apply(Definition before, Settings settings, boolean provisioned) {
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

    /** Makes the description of the changed table say, as DynamoDB's answer does, what is happening to its indexes. */
    ObjectNode showIn(ObjectNode after, ObjectNode before) {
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

    /** An index follows its table's billing mode, whether or not the request names it. */
    private Index updated(Index index, Input change, Settings settings, boolean provisioned) {
        Throughput current = index.throughput();
        Settings.setLimits(settings.ofIndex(index.name()), change, provisioned);
        if (provisioned && current != null && !change.has(Billing.PROVISIONED.name())) {
            return index;
        }
        Throughput requested = Billing.ofIndex(change, provisioned);
        if (requested != null && requested.equals(current)) {
            throw Billing.unchanged("index " + index.name(), requested);
        }
        Settings.noteChange(settings.ofIndex(index.name()), current, requested, now);
        return index.withThroughput(requested);
    }

    private Index created(Input index, Definition table, Settings settings, boolean provisioned) {
        if (table.indexes().stream().filter(other -> !other.local()).count() >= Schemas.MAX_GLOBAL) {
            throw limitExceeded("Number of global secondary indexes exceeds per-table limit of " + Schemas.MAX_GLOBAL);
        }
        Schemas schemas = new Schemas(request);
        schemas.checkTypesKept(index, table);
        Settings.setLimits(settings.ofIndex(index.text(Schemas.INDEX_NAME)), index, provisioned);
        return schemas.global(index).withThroughput(Billing.ofIndex(index, provisioned));
    }

    private static DynamoError limitExceeded(String limit) {
        return new DynamoError("LimitExceededException", "Subscriber limit exceeded: " + limit);
    }
}
