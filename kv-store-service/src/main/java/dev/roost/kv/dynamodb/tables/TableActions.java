package dev.roost.kv.dynamodb.tables;

import static dev.roost.kv.dynamodb.wire.DynamoError.validation;
import static dev.roost.kv.dynamodb.wire.Shape.member;
import static dev.roost.kv.dynamodb.wire.Shape.required;
import static dev.roost.kv.dynamodb.wire.Shape.structure;

import dev.roost.kv.dynamodb.wire.Action;
import dev.roost.kv.dynamodb.wire.Attributes;
import dev.roost.kv.dynamodb.wire.Call;
import dev.roost.kv.dynamodb.wire.DynamoError;
import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.dynamodb.wire.Json;
import dev.roost.kv.dynamodb.wire.Shape;
import dev.roost.kv.dynamodb.wire.TableNames;
import dev.roost.kv.lifecycle.Tables;
import dev.roost.kv.refusals.Refusal;
import dev.roost.kv.sizes.Census;
import dev.roost.kv.sizes.Size;
import dev.roost.kv.tables.Definition;
import dev.roost.kv.tables.ItemTable;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The calls that name a table and concern no item. */
@Component
final class TableActions implements Action.Group {
    private static final int MAX_LISTED = 100;
    private static final String AFTER = "ExclusiveStartTableName";
    private static final String TTL = "TimeToLiveSpecification";

    private final Tables tables;
    private final Census census;
    private final Clock clock;

    TableActions(Tables tables, Census census, Clock clock) {
        this.tables = tables;
        this.census = census;
        this.clock = clock;
    }

    @Override
    public List<Action> actions() {
        Shape ttl =
                structure(TTL, required("AttributeName", Shape.TEXT.length(1, 255)), required("Enabled", Shape.FLAG));
        return List.of(
                new Action("CreateTable", this::create, Creation.PARAMETERS.stream()),
                new Action("UpdateTable", named(this::update), Alteration.PARAMETERS.stream()),
                new Action("DescribeTable", named(this::describe), TableNames.PARAMETER),
                new Action("DeleteTable", named(this::delete), TableNames.PARAMETER),
                new Action(
                        "ListTables",
                        this::list,
                        member("Limit", Shape.INTEGER.range(1, MAX_LISTED)),
                        member(AFTER, Shape.NAME)),
                new Action("UpdateTimeToLive", named(this::updateTimeToLive), TableNames.PARAMETER, required(TTL, ttl)),
                new Action("DescribeTimeToLive", named(this::describeTimeToLive), TableNames.PARAMETER),
                new Action("DescribeContinuousBackups", named(this::describeBackups), TableNames.PARAMETER));
    }

    /** Unlike the calls on items, these say which table is missing. */
    private static Function<Call, ObjectNode> named(BiFunction<String, Call, ObjectNode> handler) {
        return call -> {
            String name = TableNames.of(call.input());
            try {
                return handler.apply(name, call);
            } catch (Refusal.TableNotFound refusal) {
                throw DynamoError.notFound("Table", name);
            }
        };
    }

    private ObjectNode create(Call call) {
        String name = TableNames.of(call.input());
        try {
            ItemTable table = tables.create(
                    name, Creation.definition(call.input(), clock.instant()), call.operation(), call.deadline());
            return changed(description(table, Descriptions.CREATING, Map.of(), call));
        } catch (Refusal.TableExists refusal) {
            throw new DynamoError("ResourceInUseException", "Table already exists: " + name);
        }
    }

    private ObjectNode update(String name, Call call) {
        Alteration alteration = new Alteration(call.input(), clock.instant());
        ItemTable before = tables.describe(name, call.deadline());
        Map<UUID, Size> sizes = census.sizes(before, call.deadline());
        ItemTable after = tables.update(name, alteration::apply, call.operation(), call.deadline());
        String status = alteration.takesTime() ? "UPDATING" : Descriptions.ACTIVE;
        return changed(alteration
                .indexes()
                .showIn(description(after, status, sizes, call), description(before, status, sizes, call)));
    }

    private ObjectNode describe(String name, Call call) {
        ItemTable table = tables.describe(name, call.deadline());
        return Json.object()
                .set("Table", description(table, Descriptions.ACTIVE, census.sizes(table, call.deadline()), call));
    }

    private ObjectNode delete(String name, Call call) {
        ItemTable table = tables.describe(name, call.deadline());
        if (table.definition().protectedFromDeletion()) {
            throw validation(
                    "Resource cannot be deleted as it is currently protected against deletion. Disable deletion protection first.");
        }
        Map<UUID, Size> sizes = census.sizes(table, call.deadline());
        return changed(description(tables.delete(name, call.deadline()), "DELETING", sizes, call));
    }

    /** Leaves out the names that only REST allows, which no call here could take, not even to list the next page. */
    private ObjectNode list(Call call) {
        int limit = (int) call.input().number("Limit", MAX_LISTED);
        List<ItemTable> found = tables.all(call.input().text(AFTER, ""), call.deadline())
                .filter(table -> table.name().length() >= Shape.SHORTEST_NAME)
                .limit(limit + 1L)
                .toList();
        ObjectNode reply = Json.object();
        ArrayNode names = reply.putArray("TableNames");
        found.stream().limit(limit).forEach(table -> names.add(table.name()));
        return found.size() > limit
                ? reply.put("LastEvaluatedTableName", found.get(limit - 1).name())
                : reply;
    }

    private ObjectNode updateTimeToLive(String name, Call call) {
        Input wanted = call.input().part(TTL);
        String attribute = Attributes.name(wanted.text("AttributeName"));
        boolean enable = wanted.flag("Enabled", false);
        Function<ItemTable, Definition> change = table -> {
            String current = table.definition().ttlAttribute();
            if (current != null && !current.equals(attribute)) {
                throw validation(
                        "TimeToLive is active on a different AttributeName: current AttributeName is " + current);
            }
            if (enable == (current != null)) {
                throw validation("TimeToLive is already " + (enable ? "enabled" : "disabled"));
            }
            return table.definition().withTtlAttribute(enable ? attribute : null);
        };
        tables.update(name, change, call.operation(), call.deadline());
        return Json.object().set(TTL, wanted.json());
    }

    private ObjectNode describeTimeToLive(String name, Call call) {
        String attribute = tables.describe(name, call.deadline()).definition().ttlAttribute();
        ObjectNode description = Json.object().put("TimeToLiveStatus", attribute == null ? "DISABLED" : "ENABLED");
        return Json.object()
                .set(
                        "TimeToLiveDescription",
                        attribute == null ? description : description.put("AttributeName", attribute));
    }

    /** Roost takes no backups by itself. Tools that manage tables ask all the same, and need to hear that. */
    private ObjectNode describeBackups(String name, Call call) {
        tables.describe(name, call.deadline());
        ObjectNode reply = Json.object();
        reply.putObject("ContinuousBackupsDescription")
                .put("ContinuousBackupsStatus", "DISABLED")
                .putObject("PointInTimeRecoveryDescription")
                .put("PointInTimeRecoveryStatus", "DISABLED");
        return reply;
    }

    private ObjectNode description(ItemTable table, String status, Map<UUID, Size> sizes, Call call) {
        return Descriptions.of(table, status, sizes, call.region(), clock.instant());
    }

    private static ObjectNode changed(ObjectNode description) {
        return Json.object().set("TableDescription", description);
    }
}
