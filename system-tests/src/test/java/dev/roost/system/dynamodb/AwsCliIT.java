package dev.roost.system.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.common.http.Codecs;
import dev.roost.system.support.Command;
import dev.roost.system.support.SharedStack;
import dev.roost.system.support.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The AWS CLI, unchanged, through the gateway. */
@Tag("long")
class AwsCliIT {
    private final String table = "cli-" + UUID.randomUUID();

    @TempDir
    Path home;

    @Test
    void aTableIsMadeWrittenQueriedAndDeleted() {
        JsonNode made = aws("dynamodb create-table --table-name $T --billing-mode PAY_PER_REQUEST"
                + " --attribute-definitions AttributeName=pk,AttributeType=S AttributeName=sk,AttributeType=N"
                + " --key-schema AttributeName=pk,KeyType=HASH AttributeName=sk,KeyType=RANGE"
                + " --stream-specification StreamEnabled=true,StreamViewType=NEW_IMAGE");
        aws("dynamodb wait table-exists --table-name $T");
        aws("dynamodb transact-write-items --transact-items ["
                + "{'Put':{'TableName':'$T','Item':{'pk':{'S':'a'},'sk':{'N':'10'}}}},"
                + "{'Put':{'TableName':'$T','Item':{'pk':{'S':'a'},'sk':{'N':'9'}}}}]");

        Command.Result refused = run(
                secret(),
                "dynamodb put-item --table-name $T --item {'pk':{'S':'a'},'sk':{'N':'9'}}"
                        + " --condition-expression attribute_not_exists(pk)");
        JsonNode found = aws("dynamodb query --table-name $T --consistent-read --page-size 1 --query Items[].sk.N"
                + " --key-condition-expression pk=:a --expression-attribute-values {':a':{'S':'a'}}");
        JsonNode streams = aws("dynamodbstreams list-streams --table-name $T");

        assertThat(refused.err()).contains("(ConditionalCheckFailedException)");
        assertThat(found).map(JsonNode::asString).containsExactly("9", "10");
        assertThat(streams.at("/Streams/0/StreamArn").asString())
                .startsWith("arn:aws:dynamodb:eu-west-2:")
                .isEqualTo(made.at("/TableDescription/LatestStreamArn").asString());
        assertThat(aws("dynamodb delete-table --table-name $T")
                        .at("/TableDescription/TableStatus")
                        .asString())
                .isEqualTo("DELETING");
    }

    @Test
    void aWrongSecretIsRefused() {
        assertThat(run("not-the-secret", "dynamodb list-tables").err()).contains("(InvalidSignatureException)");
    }

    private JsonNode aws(String line) {
        return Codecs.JSON.readTree(run(secret(), line).expect(0).out());
    }

    private static String secret() {
        return SharedStack.get().setting("ROOST_API_KEY");
    }

    /** The line's words have no spaces, and its JSON has single quotes. */
    private Command.Result run(String secret, String line) {
        List<String> command = new ArrayList<>(List.of(
                "aws",
                "--output",
                "json",
                "--endpoint-url",
                SharedStack.get().api().url()));
        command.addAll(List.of(line.replace("$T", table).replace('\'', '"').split(" ")));
        Map<String, String> environment = Map.of(
                "HOME", home.toString(),
                "AWS_ACCESS_KEY_ID", "roost",
                "AWS_SECRET_ACCESS_KEY", secret,
                "AWS_DEFAULT_REGION", "eu-west-2",
                "AWS_EC2_METADATA_DISABLED", "true");
        return Tool.run(environment, "", command);
    }
}
