package dev.roost.kv.dynamodb;

import static dev.roost.kv.RunningStore.soon;
import static dev.roost.kv.SharedStore.bean;
import static dev.roost.kv.dynamodb.Dynamo.DB;
import static dev.roost.kv.dynamodb.Dynamo.assertRefused;
import static dev.roost.kv.dynamodb.Dynamo.attribute;
import static dev.roost.kv.dynamodb.Dynamo.describe;
import static dev.roost.kv.dynamodb.Dynamo.get;
import static dev.roost.kv.dynamodb.Dynamo.indexed;
import static dev.roost.kv.dynamodb.Dynamo.item;
import static dev.roost.kv.dynamodb.Dynamo.key;
import static dev.roost.kv.dynamodb.Dynamo.keys;
import static dev.roost.kv.dynamodb.Dynamo.newName;
import static dev.roost.kv.dynamodb.Dynamo.provisioned;
import static dev.roost.kv.dynamodb.Dynamo.put;
import static dev.roost.kv.dynamodb.Dynamo.sized;
import static dev.roost.kv.dynamodb.Dynamo.table;
import static dev.roost.kv.dynamodb.Dynamo.throughput;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roost.kv.Core;
import dev.roost.kv.lifecycle.Tables;
import dev.roost.kv.sizes.Census;
import dev.roost.kv.tables.ItemTable;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.ContinuousBackupsStatus;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexUpdate;
import software.amazon.awssdk.services.dynamodb.model.IndexStatus;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputExceededException;
import software.amazon.awssdk.services.dynamodb.model.TableClass;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;
import software.amazon.awssdk.services.dynamodb.model.Tag;
import software.amazon.awssdk.services.dynamodb.model.ThrottlingReason;
import software.amazon.awssdk.services.dynamodb.model.TimeToLiveDescription;

class TablesTest {
    @Test
    void waitersSeeATableComeAndGoAndItsNameStartsEmptyAgain() {
        String name = table();
        TableDescription first = DB.waiter()
                .waitUntilTableExists(it -> it.tableName(name))
                .matched()
                .response()
                .orElseThrow()
                .table();
        put(name, key("a", 1));

        assertThat(DB.deleteTable(it -> it.tableName(name)).tableDescription().tableStatus())
                .isEqualTo(TableStatus.DELETING);
        DB.waiter().waitUntilTableNotExists(it -> it.tableName(name));
        table(again -> again.tableName(name));

        assertThat(describe(name).tableId()).isNotEqualTo(first.tableId());
        assertThat(get(name, key("a", 1))).isEmpty();
        assertRefused(
                () -> table(again -> again.tableName(name)), "ResourceInUseException", "Table already exists: " + name);
    }

    @Test
    void aDescriptionHasAllThatToolsExpect() {
        String name = indexed();

        TableDescription table = describe(name);

        assertThat(table.keySchema()).isEqualTo(keys("pk", "sk"));
        assertThat(table.attributeDefinitions())
                .containsExactly(attribute("g", "S"), attribute("l", "S"), attribute("pk", "S"), attribute("sk", "N"));
        assertThat(table.tableArn()).matches("arn:aws:dynamodb:us-east-1:\\d{12}:table/" + name);
        assertThat(table.billingModeSummary().billingMode()).isEqualTo(BillingMode.PAY_PER_REQUEST);
        assertThat(table.billingModeSummary().lastUpdateToPayPerRequestDateTime())
                .isBeforeOrEqualTo(table.creationDateTime())
                .isAfter(table.creationDateTime().minusSeconds(600));
        assertThat(table.provisionedThroughput().readCapacityUnits()).isZero();
        assertThat(table.warmThroughput().status()).isEqualTo(TableStatus.ACTIVE);
        assertThat(table.globalSecondaryIndexes().get(0).indexStatus()).isEqualTo(IndexStatus.ACTIVE);
        assertThat(table.globalSecondaryIndexes().get(0).projection().nonKeyAttributes())
                .containsExactly("a");
        assertThat(table.localSecondaryIndexes().get(0).indexArn()).isEqualTo(table.tableArn() + "/index/local");
        assertThat(DB.describeContinuousBackups(it -> it.tableName(name))
                        .continuousBackupsDescription()
                        .continuousBackupsStatus())
                .isEqualTo(ContinuousBackupsStatus.DISABLED);
    }

    @Test
    void tablesAreListedInOrderByPages() {
        List<String> made = List.of(table(), table(), table());

        assertThat(DB.listTablesPaginator(list -> list.limit(2)).tableNames().stream()
                        .toList())
                .isSorted()
                .doesNotHaveDuplicates()
                .containsAll(made);
    }

    @Test
    void throughputAndBillingModeChange() {
        String name = provisioned(5);

        DB.updateTable(it -> it.tableName(name).provisionedThroughput(throughput(3)));
        assertThat(describe(name).provisionedThroughput().writeCapacityUnits()).isEqualTo(3);
        assertThat(describe(name).provisionedThroughput().lastDecreaseDateTime())
                .isNotNull();
        assertRefused(
                () -> DB.updateTable(it -> it.tableName(name).provisionedThroughput(throughput(3))),
                "ValidationException",
                "will not change");

        DB.updateTable(it -> it.tableName(name)
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .onDemandThroughput(most -> most.maxReadRequestUnits(7L))
                .tableClass(TableClass.STANDARD_INFREQUENT_ACCESS));
        assertThat(describe(name).provisionedThroughput().writeCapacityUnits()).isZero();
        assertThat(describe(name).onDemandThroughput().maxReadRequestUnits()).isEqualTo(7);
        assertThat(describe(name).tableClassSummary().tableClass()).isEqualTo(TableClass.STANDARD_INFREQUENT_ACCESS);

        DB.updateTable(
                it -> it.tableName(name).billingMode(BillingMode.PROVISIONED).provisionedThroughput(throughput(9)));
        assertThat(describe(name).billingModeSummary().billingMode()).isEqualTo(BillingMode.PROVISIONED);
        assertThat(describe(name).onDemandThroughput()).isNull();
    }

    @Test
    void anAddedIndexIsBackfilledAndADeletedOneIsGone() {
        String name = table();
        put(name, item("{'pk':'a','sk':1,'g':'x'}"));
        put(name, item("{'pk':'a','sk':2,'g':7}"));

        DB.updateTable(it -> it.tableName(name)
                .attributeDefinitions(attribute("g", "S"))
                .globalSecondaryIndexUpdates(update -> update.create(index ->
                        index.indexName("added").keySchema(keys("g")).projection(all -> all.projectionType("ALL")))));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> describe(name).globalSecondaryIndexes().get(0).indexStatus() == IndexStatus.ACTIVE);

        assertThat(DB.scan(scan -> scan.tableName(name).indexName("added")).items())
                .containsExactly(item("{'pk':'a','sk':1,'g':'x'}"));
        assertThat(changeIndex(
                        name,
                        update -> update.update(index ->
                                index.indexName("added").onDemandThroughput(most -> most.maxReadRequestUnits(7L)))))
                .isEqualTo(IndexStatus.UPDATING);
        assertThat(changeIndex(name, update -> update.delete(index -> index.indexName("added"))))
                .isEqualTo(IndexStatus.DELETING);
        assertThat(describe(name).hasGlobalSecondaryIndexes()).isFalse();
        assertThat(describe(name).attributeDefinitions()).hasSize(2);
    }

    @Test
    void anAddedIndexCannotGiveItsKeyAnotherType() {
        String name = indexed();
        Consumer<String> addIndexOn = key -> DB.updateTable(it -> it.tableName(name)
                .attributeDefinitions(attribute("g", "N"), attribute("h", "N"))
                .globalSecondaryIndexUpdates(update -> update.create(index ->
                        index.indexName("added").keySchema(keys(key)).projection(all -> all.projectionType("ALL")))));

        assertRefused(() -> addIndexOn.accept("g"), "ValidationException", "Attributes cannot be redefined");

        addIndexOn.accept("h");
        assertThat(describe(name).attributeDefinitions()).contains(attribute("g", "S"), attribute("h", "N"));
    }

    @Test
    void aProtectedTableIsNotDeleted() {
        String name = table(table -> table.deletionProtectionEnabled(true));

        assertRefused(
                () -> DB.deleteTable(it -> it.tableName(name)), "ValidationException", "protected against deletion");
        DB.updateTable(it -> it.tableName(name).deletionProtectionEnabled(false));
        assertThat(DB.deleteTable(it -> it.tableName(name)).tableDescription().deletionProtectionEnabled())
                .isFalse();
    }

    @Test
    void timeToLiveIsSwitchedOnAndOff() {
        String name = table();
        Function<Boolean, TimeToLiveDescription> set = enabled -> {
            DB.updateTimeToLive(it -> it.tableName(name)
                    .timeToLiveSpecification(ttl -> ttl.attributeName("until").enabled(enabled)));
            return DB.describeTimeToLive(it -> it.tableName(name)).timeToLiveDescription();
        };

        assertThat(set.apply(true))
                .isEqualTo(TimeToLiveDescription.builder()
                        .timeToLiveStatus("ENABLED")
                        .attributeName("until")
                        .build());
        assertRefused(() -> set.apply(true), "ValidationException", "TimeToLive is already enabled");
        assertThat(set.apply(false))
                .isEqualTo(TimeToLiveDescription.builder()
                        .timeToLiveStatus("DISABLED")
                        .build());
    }

    @Test
    void tagsAreAddedReplacedAndRemoved() {
        String arn = describe(table(table -> table.tags(tag("a", "1"), tag("b", "2"))))
                .tableArn();

        DB.tagResource(it -> it.resourceArn(arn).tags(tag("b", "3"), tag("c", "")));
        DB.untagResource(it -> it.resourceArn(arn).tagKeys("a", "never"));

        assertThat(DB.listTagsOfResource(it -> it.resourceArn(arn)).tags())
                .containsExactly(tag("b", "3"), tag("c", ""));
        List<Tag> many = IntStream.range(0, 49).mapToObj(i -> tag("k" + i, "v")).toList();
        assertRefused(
                () -> DB.tagResource(it -> it.resourceArn(arn).tags(many)),
                "ValidationException",
                "Number of Tags exceed");
    }

    @Test
    void sizesAreCountedEverySixHours() {
        String name = indexed();
        IntStream.rangeClosed(1, 33).forEach(sk -> put(name, sized("a", sk, 100)));
        put(name, item("{'pk':'b','sk':1,'g':'x','b':'hidden'}"));
        ItemTable table = bean(Tables.class).describe(name, soon());

        assertThat(countAfter(table, 5).itemCount()).isZero();
        TableDescription counted = countAfter(table, 6);
        assertThat(List.of(counted.itemCount(), counted.tableSizeBytes())).containsExactly(34L, 3316L);
        assertThat(counted.globalSecondaryIndexes().get(0).itemCount()).isOne();
        assertThat(counted.globalSecondaryIndexes().get(0).indexSizeBytes()).isEqualTo(9);
        assertThat(counted.localSecondaryIndexes().get(0).itemCount()).isZero();

        DB.deleteItem(it -> it.tableName(name).key(key("a", 1)));
        assertThat(countAfter(table, 12).itemCount()).isEqualTo(33);
    }

    private static TableDescription countAfter(ItemTable table, int hours) {
        boolean more = true;
        while (more) {
            more = bean(Census.class).advance(table, table.createdAt().plus(Duration.ofHours(hours)), soon());
        }
        return describe(table.name());
    }

    @Test
    void aNameTooShortForDynamoDbDoesNotBreakTheList() {
        String name = "--" + newName();
        List.of("--", name).forEach(each -> bean(Tables.class).create(each, Core.PLAIN, Core.operation(), soon()));

        assertThat(DB.listTables(list -> list.limit(1)).tableNames()).containsExactly(name);
    }

    @Test
    void throttlingNamesItsReasonAndItsResource() {
        String name = provisioned(1);
        put(name, sized("a", 1, 409_600));

        assertThatThrownBy(() -> put(name, key("a", 2)))
                .isInstanceOfSatisfying(
                        ProvisionedThroughputExceededException.class,
                        error -> assertThat(error.throttlingReasons())
                                .containsExactly(ThrottlingReason.builder()
                                        .reason("TableWriteProvisionedThroughputExceeded")
                                        .resource(describe(name).tableArn())
                                        .build()));
    }

    private static IndexStatus changeIndex(String table, Consumer<GlobalSecondaryIndexUpdate.Builder> change) {
        GlobalSecondaryIndexUpdate update =
                GlobalSecondaryIndexUpdate.builder().applyMutation(change).build();
        return DB.updateTable(it -> it.tableName(table).globalSecondaryIndexUpdates(update))
                .tableDescription()
                .globalSecondaryIndexes()
                .get(0)
                .indexStatus();
    }

    private static Tag tag(String key, String value) {
        return Tag.builder().key(key).value(value).build();
    }
}
