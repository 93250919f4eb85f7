package dev.roost.kv.dynamodb.tables;

import static dev.roost.kv.dynamodb.wire.DynamoError.invalid;
import static dev.roost.kv.dynamodb.wire.DynamoError.validation;
import static dev.roost.kv.dynamodb.wire.Shape.member;
import static dev.roost.kv.dynamodb.wire.Shape.oneOf;
import static dev.roost.kv.dynamodb.wire.Shape.required;
import static dev.roost.kv.dynamodb.wire.Shape.structure;

import dev.roost.kv.dynamodb.wire.DynamoError;
import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.dynamodb.wire.Shape;
import dev.roost.kv.tables.Throughput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of a table's or an index's throughput. */
final class Billing {
    static final String PER_REQUEST = "PAY_PER_REQUEST";
    static final String READS = "ReadCapacityUnits";
    static final String WRITES = "WriteCapacityUnits";
    static final List<String> MAXIMA = List.of("MaxReadRequestUnits", "MaxWriteRequestUnits");
    static final List<String> WARM_UNITS = List.of("ReadUnitsPerSecond", "WriteUnitsPerSecond");

    private static final long MAX_UNITS = 1_000_000_000_000L;
    private static final Shape UNITS = Shape.INTEGER.range(1, Long.MAX_VALUE);

    static final Shape.Member MODE = member("BillingMode", oneOf("PROVISIONED", PER_REQUEST));
    static final Shape.Member PROVISIONED = member(
            "ProvisionedThroughput",
            structure("ProvisionedThroughput", required(WRITES, UNITS), required(READS, UNITS)));
    static final Shape.Member ON_DEMAND = pair("OnDemandThroughput", MAXIMA, Shape.INTEGER);
    static final Shape.Member WARM = pair("WarmThroughput", WARM_UNITS, UNITS);

    private Billing() {}

    /** What a table's or an index's parameters provision, if anything. */
    static @Nullable Throughput provisioned(Input owner) {
        if (!owner.has(PROVISIONED.name())) {
            return null;
        }
        Input units = owner.part(PROVISIONED.name());
        return new Throughput(units(units, READS), units(units, WRITES));
    }

    static void checkNotProvisioned(Input request) {
        if (request.has(PROVISIONED.name())) {
            throw invalid("Neither ReadCapacityUnits nor WriteCapacityUnits can be specified when BillingMode is "
                    + PER_REQUEST);
        }
    }

    /** An index is provisioned if, and only if, its table is. */
    static @Nullable Throughput ofIndex(Input index, boolean tableIsProvisioned) {
        String name = index.text(Schemas.INDEX_NAME);
        Throughput throughput = provisioned(index);
        if (tableIsProvisioned && throughput == null) {
            throw invalid("ProvisionedThroughput must be specified for index: " + name);
        }
        if (!tableIsProvisioned && throughput != null) {
            throw invalid("ProvisionedThroughput should not be specified for index: " + name + " when BillingMode is "
                    + PER_REQUEST);
        }
        return throughput;
    }

    static DynamoError unchanged(String owner, Throughput units) {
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

    private static long units(Input units, String name) {
        long value = units.number(name, 0);
        if (value > MAX_UNITS) {
            throw validation("Given value " + value + " for " + name + " is out of bounds");
        }
        return value;
    }

    private static Shape.Member pair(String name, List<String> members, Shape shape) {
        return member(name, structure(name, member(members.get(0), shape), member(members.get(1), shape)));
    }
}
