package dev.roost.system.faults.items;

import dev.roost.system.support.Wait;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;
import software.amazon.awssdk.services.dynamodb.model.ScalarAttributeType;

/** A new table, and the AWS SDK's client for it. The SDK does the retrying, with one invocation id for all attempts. */
public final class Table implements AutoCloseable {
    static final String ID = "id";

    private static final Duration LONGEST_BACKOFF = Duration.ofMillis(500);

    private final String name;
    private final DynamoDbClient client;
    private final AtomicLong retries = new AtomicLong();

    public Table(String url, String apiKey, String name, int attempts) {
        this.name = name;
        BackoffStrategy backoff = BackoffStrategy.exponentialDelay(Duration.ofMillis(25), LONGEST_BACKOFF);
        client = DynamoDbClient.builder()
                .endpointOverride(URI.create(url))
                .region(Region.US_EAST_1)
                .defaultsMode(DefaultsMode.LEGACY)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("roost", apiKey)))
                .overrideConfiguration(settings -> settings.apiCallTimeout(Wait.LIMIT)
                        .addExecutionInterceptor(new RetryCounter())
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(attempts)
                                .backoffStrategy(backoff)
                                .throttlingBackoffStrategy(backoff)
                                .circuitBreakerEnabled(false)
                                .build()))
                .build();
        client.createTable(table -> table.tableName(name)
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .attributeDefinitions(id -> id.attributeName(ID).attributeType(ScalarAttributeType.S))
                .keySchema(id -> id.attributeName(ID).keyType(KeyType.HASH)));
    }

    /** Adds a global index on a string attribute. */
    public void index(String attribute) {
        client.updateTable(table -> table.tableName(name)
                .attributeDefinitions(key -> key.attributeName(attribute).attributeType(ScalarAttributeType.S))
                .globalSecondaryIndexUpdates(update -> update.create(index -> index.indexName(attribute)
                        .keySchema(key -> key.attributeName(attribute).keyType(KeyType.HASH))
                        .projection(all -> all.projectionType(ProjectionType.ALL)))));
    }

    String name() {
        return name;
    }

    DynamoDbClient client() {
        return client;
    }

    static Map<String, AttributeValue> key(String id) {
        return Map.of(ID, AttributeValue.fromS(id));
    }

    static AttributeValue number(long value) {
        return AttributeValue.fromN(Long.toString(value));
    }

    /** A strong read. An item that is missing is empty. */
    Map<String, AttributeValue> get(String id) {
        return client.getItem(get -> get.tableName(name).key(key(id)).consistentRead(true))
                .item();
    }

    /** Returns the sum. */
    public long addOne(String id) {
        return Long.parseLong(client.updateItem(update -> update.tableName(name)
                        .key(key(id))
                        .updateExpression("ADD n :one")
                        .expressionAttributeValues(Map.of(":one", number(1)))
                        .returnValues("UPDATED_NEW"))
                .attributes()
                .get("n")
                .n());
    }

    public long counter(String id) {
        return Long.parseLong(get(id).get("n").n());
    }

    /** How often the SDK has sent a request again. */
    public long retries() {
        return retries.get();
    }

    @Override
    public void close() {
        client.close();
    }

    private final class RetryCounter implements ExecutionInterceptor {
        @Override
        public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
            if (!context.httpRequest()
                    .firstMatchingHeader("amz-sdk-request")
                    .orElseThrow()
                    .contains("attempt=1;")) {
                retries.incrementAndGet();
            }
        }
    }
}
