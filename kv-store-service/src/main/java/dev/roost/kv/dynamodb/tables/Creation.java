package dev.roost.kv.dynamodb.tables;

import static dev.roost.kv.dynamodb.wire.DynamoError.invalid;
import static dev.roost.kv.dynamodb.wire.Shape.listOf;
import static dev.roost.kv.dynamodb.wire.Shape.member;
import static dev.roost.kv.dynamodb.wire.Shape.required;
import static dev.roost.kv.dynamodb.wire.Shape.structure;

import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.dynamodb.wire.Shape;
import dev.roost.kv.dynamodb.wire.TableNames;
import dev.roost.kv.tables.Definition;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.KeySchema;
import dev.roost.kv.tables.Table;
import dev.roost.kv.tables.Throughput;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a CreateTable request into a table's definition, with its checks in DynamoDB's order. */
final class Creation {
    static final List<Shape.Member> PARAMETERS = List.of(
            required(Schemas.DEFINITIONS, Schemas.DEFINITION_LIST),
            TableNames.PARAMETER,
            Billing.MODE,
            Billing.PROVISIONED,
            Schemas.KEYS,
            member(
                    Descriptions.LOCAL,
                    listOf(structure("LocalSecondaryIndex", Schemas.NAME, Schemas.KEYS, Schemas.PROJECTION))),
            member(Descriptions.GLOBAL, listOf(Schemas.GLOBAL_INDEX)),
            StreamSpecification.PARAMETER,
            member(TagActions.TAGS, TagActions.TAG_LIST),
            Settings.ENCRYPTION,
            Settings.CLASS,
            Settings.PROTECTION,
            Billing.ON_DEMAND,
            Billing.WARM);

    private static final int MAX_LOCAL = 5;

    private Creation() {}

    static Definition definition(Input request, Instant now) {
        Throughput throughput = throughput(request);
        Schemas schemas = new Schemas(request);
        KeySchema keys = schemas.tableKeys(request);
        Definition table = Definition.of(keys, Table.WriteMode.LINEARIZABLE)
                .withThroughput(throughput)
                .withIndexes(indexes(request, schemas, keys, throughput != null));
        schemas.checkAllUsed(table);

        Settings settings = new Settings(table);
        settings.set(request, throughput != null, now);
        if (throughput == null) {
            settings.notePerRequestSince(now);
        }
        for (Input index : request.parts(Descriptions.GLOBAL)) {
            Settings.setLimits(settings.ofIndex(index.text(Schemas.INDEX_NAME)), index, throughput != null);
        }
        return settings.into(table)
                .withStream(StreamSpecification.view(request, "created"))
                .withTags(TagActions.adding(Map.of(), request));
    }

    private static @Nullable Throughput throughput(Input request) {
        if (request.text(Billing.MODE.name(), "").equals(Billing.PER_REQUEST)) {
            Billing.checkNotProvisioned(request);
        } else if (!request.has(Billing.PROVISIONED.name())) {
            throw invalid(
                    "ReadCapacityUnits and WriteCapacityUnits must both be specified when BillingMode is PROVISIONED");
        }
        return Billing.provisioned(request);
    }

    private static List<Index> indexes(Input request, Schemas schemas, KeySchema keys, boolean provisioned) {
        for (String kind : request.given(List.of(Descriptions.LOCAL, Descriptions.GLOBAL))) {
            if (request.parts(kind).isEmpty()) {
                throw invalid("List of " + kind + " is empty");
            }
        }
        if (request.parts(Descriptions.LOCAL).size() > MAX_LOCAL) {
            throw invalid("Number of LocalSecondaryIndexes exceeds per-table limit of " + MAX_LOCAL);
        }
        if (request.parts(Descriptions.GLOBAL).size() > Schemas.MAX_GLOBAL) {
            throw invalid("GlobalSecondaryIndex count exceeds the per-table limit of " + Schemas.MAX_GLOBAL);
        }
        List<Index> indexes = new ArrayList<>();
        request.parts(Descriptions.LOCAL).forEach(index -> indexes.add(schemas.local(index, keys)));
        request.parts(Descriptions.GLOBAL)
                .forEach(index ->
                        indexes.add(schemas.global(index).withThroughput(Billing.ofIndex(index, provisioned))));
        Set<String> names = new HashSet<>();
        for (Index index : indexes) {
            if (!names.add(index.name())) {
                throw invalid("Duplicate index name: " + index.name());
            }
        }
        Schemas.checkProjectedCount(indexes);
        // Of the indexes that refuse an item, DynamoDB names a global one first.
        indexes.sort(Comparator.comparing(Index::local));
        return indexes;
    }
}
