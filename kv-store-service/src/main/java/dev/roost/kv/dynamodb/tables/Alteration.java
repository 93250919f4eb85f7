package dev.roost.kv.dynamodb.tables;

import static dev.roost.kv.dynamodb.wire.DynamoError.invalid;
import static dev.roost.kv.dynamodb.wire.DynamoError.validation;
import static dev.roost.kv.dynamodb.wire.Shape.member;

import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.dynamodb.wire.Shape;
import dev.roost.kv.dynamodb.wire.TableNames;
import dev.roost.kv.tables.ChangeStream;
import dev.roost.kv.tables.Definition;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.tables.Throughput;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An UpdateTable request: checked by itself when it is made, and against a table when it is applied. */
final class Alteration {
    static final List<Shape.Member> PARAMETERS = List.of(
            TableNames.PARAMETER,
            member(Schemas.DEFINITIONS, Schemas.DEFINITION_LIST),
            Billing.MODE,
            Billing.PROVISIONED,
            IndexChanges.PARAMETER,
            StreamSpecification.PARAMETER,
            Settings.ENCRYPTION,
            Settings.CLASS,
            Settings.PROTECTION,
            Billing.ON_DEMAND,
            Billing.WARM);

    private final Input request;
    private final Instant now;
    private final IndexChanges indexes;

    Alteration(Input request, Instant now) {
        this.request = request;
        this.now = now;
        indexes = new IndexChanges(request, now);
        List<String> others = PARAMETERS.stream()
                .map(Shape.Member::name)
                .filter(name -> !List.of("TableName", Schemas.DEFINITIONS, IndexChanges.NAME)
                        .contains(name))
                .toList();
        if (indexes.isEmpty() && request.given(others).isEmpty()) {
            throw validation("At least one of ProvisionedThroughput, BillingMode, UpdateStreamEnabled, "
                    + "GlobalSecondaryIndexUpdates or SSESpecification or ReplicaUpdates is required");
        }
        if (mode().equals(Billing.PER_REQUEST)) {
            Billing.checkNotProvisioned(request);
        }
        indexes.checkOneAtATime();
    }

    /** Whether DynamoDB would answer that the table is being updated. */
    boolean takesTime() {
        return !request.given(List.of(
                        Billing.MODE.name(), Billing.PROVISIONED.name(), IndexChanges.NAME, StreamSpecification.NAME))
                .isEmpty();
    }

    IndexChanges indexes() {
        return indexes;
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
                .withIndexes(indexes.apply(before, settings, throughput != null))
                .withStream(stream(table)));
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
        if (requested.equals(current) && indexes.isEmpty()) {
            throw Billing.unchanged("table", requested);
        }
        return requested;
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
}
