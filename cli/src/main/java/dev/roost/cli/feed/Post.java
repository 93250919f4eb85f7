package dev.roost.cli.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.cli.Failure;
import dev.roost.cli.client.Api;
import dev.roost.cli.client.Connection;
import dev.roost.cli.client.Output;
import dev.roost.cli.client.UserIdConverter;
import dev.roost.common.http.Client;
import dev.roost.common.ids.UserId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "post", description = "Post a tweet, and print its id once every follower can see it.")
public final class Post implements Callable<Integer> {
    /** Well above any limit on a tweet, so that the server words the refusal. */
    private static final int MOST_BYTES = 100_000;

    @Mixin
    Output output;

    @Mixin
    Connection connection;

    @Parameters(index = "0", paramLabel = "USER", converter = UserIdConverter.class, description = "The author.")
    UserId user;

    @Parameters(
            index = "1",
            paramLabel = "TEXT",
            description = "The text, or - to read it from standard input, in UTF-8.")
    String text;

    @Option(names = "--reply-to", paramLabel = "ID", description = "The tweet that this one answers.")
    @Nullable
    String replyTo;

    @Option(
            names = "--mention",
            paramLabel = "USER",
            converter = UserIdConverter.class,
            description = "A user to notify. May be repeated.")
    List<UserId> mentions = new ArrayList<>();

    private record Body(String text, @Nullable String replyTo, List<UserId> mentions) {}

    @Override
    public Integer call() throws IOException {
        String whole = text.equals("-") ? new String(System.in.readNBytes(MOST_BYTES), UTF_8).stripTrailing() : text;
        if (whole.contains("\uFFFD")) {
            throw new Failure(
                    "TEXT holds bytes that could not be read as text. Use a UTF-8 locale, or give - and pipe it in as UTF-8.");
        }
        try (Api api = connection.open()) {
            Client.Request request =
                    Client.Request.json("POST", Api.user(user) + "/tweets", new Body(whole, replyTo, mentions));
            JsonNode tweet = api.call(request.once(), JsonNode.class);
            output.result(tweet, tweet.path("id").asString());
        }
        return 0;
    }
}
