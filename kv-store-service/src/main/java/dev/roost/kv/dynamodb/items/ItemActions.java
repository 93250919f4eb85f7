package dev.roost.kv.dynamodb.items;

import static dev.roost.kv.dynamodb.wire.DynamoError.validation;
import static dev.roost.kv.dynamodb.wire.Shape.member;
import static dev.roost.kv.dynamodb.wire.Shape.oneOf;

import dev.roost.kv.dynamodb.expressions.Expressions;
import dev.roost.kv.dynamodb.expressions.Path;
import dev.roost.kv.dynamodb.expressions.Projection;
import dev.roost.kv.dynamodb.expressions.Update;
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
import dev.roost.kv.refusals.Refusal;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.values.Item;
import dev.roost.kv.writes.Returning;
import dev.roost.kv.writes.Write;
import dev.roost.kv.writes.Writes;
import dev.roost.kv.writes.Written;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** GetItem, PutItem, UpdateItem and DeleteItem. */
@Component
final class ItemActions implements Action.Group {
    private static final Shape.Member RETURN_VALUES =
            member("ReturnValues", oneOf("ALL_NEW", "UPDATED_OLD", "ALL_OLD", "NONE", "UPDATED_NEW"));

    private final Tables tables;
    private final Reads reads;
    private final Writes writes;

    ItemActions(Tables tables, Reads reads, Writes writes) {
        this.tables = tables;
        this.reads = reads;
        this.writes = writes;
    }

    @Override
    public List<Action> actions() {
        return List.of(
                new Action(
                        "GetItem",
                        this::get,
                        CapacityReport.PARAMETER,
                        TableNames.PARAMETER,
                        Lookup.KEY,
                        Lookup.CONSISTENT,
                        Lookup.PROJECTION,
                        Expressions.NAMES,
                        Lookup.ATTRIBUTES_TO_GET),
                writing("PutItem", Mutation.Kind.PUT, Mutation.ITEM),
                writing("DeleteItem", Mutation.Kind.DELETE, Lookup.KEY),
                writing(
                        "UpdateItem",
                        Mutation.Kind.UPDATE,
                        Lookup.KEY,
                        member(Expressions.UPDATE, Shape.TEXT),
                        member("AttributeUpdates", Shape.LEGACY)));
    }

    private Action writing(String name, Mutation.Kind kind, Shape.Member... own) {
        Stream<Shape.Member> shared = Stream.of(
                TableNames.PARAMETER,
                CapacityReport.PARAMETER,
                RETURN_VALUES,
                CollectionMetrics.PARAMETER,
                Mutation.ON_FAILURE,
                Mutation.CONDITION,
                Expressions.NAMES,
                Expressions.VALUES,
                member("Expected", Shape.LEGACY),
                member("ConditionalOperator", Shape.LEGACY));
        return new Action(name, call -> write(kind, call), Stream.concat(shared, Stream.of(own)));
    }

    private ObjectNode get(Call call) {
        Input request = call.input();
        Lookup lookup = Lookup.of(request);
        ItemTable table = tables.get(TableNames.of(request), call.deadline());
        Found found = reads.get(table, lookup.keyIn(table), Lookup.isStrong(request), call.deadline());
        ObjectNode reply = Json.object();
        lookup.project(found).ifPresent(item -> reply.set("Item", Attributes.json(item)));
        return new CapacityReport(request).add(table, found.consumed()).intoSingle(reply);
    }

    private ObjectNode write(Mutation.Kind kind, Call call) {
        Input request = call.input();
        String wanted = request.text(RETURN_VALUES.name(), "NONE");
        if (kind != Mutation.Kind.UPDATE && !wanted.equals("NONE") && !wanted.equals("ALL_OLD")) {
            throw validation("ReturnValues can only be ALL_OLD or NONE");
        }
        Mutation mutation = Mutation.of(kind, request);
        ItemTable table = tables.get(TableNames.of(request), call.deadline());
        Write write = mutation.on(table);
        Returning returning =
                wanted.equals("NONE") ? Returning.NOTHING : wanted.endsWith("OLD") ? Returning.OLD : Returning.NEW;
        Written written;
        try {
            written = writes.write(write, returning, call.operation(), call.deadline());
        } catch (Refusal.InvalidKey | Refusal.ItemTooLarge refusal) {
            throw mutation.word(refusal);
        }
        ObjectNode reply = Json.object();
        returned(wanted, written, mutation.expressions().update())
                .filter(item -> !item.attributes().isEmpty())
                .ifPresent(item -> reply.set("Attributes", Attributes.json(item)));
        CollectionMetrics.intoSingle(reply, request, write);
        return new CapacityReport(request).add(table, written.consumed()).intoSingle(reply);
    }

    private static Optional<Item> returned(String wanted, Written written, Update update) {
        return switch (wanted) {
            case "ALL_OLD" -> Optional.ofNullable(written.before());
            case "ALL_NEW" -> Optional.ofNullable(written.after());
            case "UPDATED_OLD" -> parts(written.before(), update.paths());
            case "UPDATED_NEW" -> parts(written.after(), update.writtenPaths());
            default -> Optional.empty();
        };
    }

    private static Optional<Item> parts(@Nullable Item item, List<Path> paths) {
        return paths.isEmpty() ? Optional.empty() : Optional.ofNullable(item).map(new Projection(paths)::of);
    }
}
