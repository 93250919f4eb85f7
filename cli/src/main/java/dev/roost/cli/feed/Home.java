package dev.roost.cli.feed;

import dev.roost.cli.client.Api;
import dev.roost.cli.client.Connection;
import dev.roost.cli.client.Output;
import dev.roost.cli.client.UserIdConverter;
import dev.roost.common.ids.UserId;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "home", description = "Print the newest entries of a home timeline, oldest first.")
public final class Home implements Runnable {
    @Mixin
    Output output;

    @Mixin
    Connection connection;

    @Parameters(paramLabel = "USER", converter = UserIdConverter.class, description = "The reader.")
    UserId user;

    @Option(names = "--limit", paramLabel = "N", description = "How many, up to 200 (default: ${DEFAULT-VALUE}).")
    int limit = 20;

    @Option(
            names = {"-f", "--follow"},
            description = "Then print each new entry, until stopped. JSON is then one entry a line.")
    boolean follow;

    @Override
    public void run() {
        try (Api api = connection.open()) {
            String home = Api.user(user) + "/home";
            JsonNode page = api.get(home + "?limit=" + limit, JsonNode.class);
            JsonNode entries = page.path("items");
            if (!follow && (output.isJson() || entries.isEmpty())) {
                output.result(page, "The timeline of " + user + " is empty.");
                return;
            }
            for (int i = entries.size() - 1; i >= 0; i--) {
                print(entries.path(i));
            }
            if (follow) {
                api.stream(home + "/stream").read("tweet", page.path("newer").asString(), this::print, output::note);
            }
        }
    }

    /** The text is indented, so that none can pass for another entry. */
    private void print(JsonNode entry) {
        JsonNode tweet = entry.hasNonNull("retweet_of") ? entry.path("retweet_of") : entry;
        String heading = entry.path("created_at").asString() + "  "
                + entry.path("id").asString() + "  " + entry.path("author").asString();
        if (entry.hasNonNull("retweet_of")) {
            heading += " retweeted " + tweet.path("author").asString();
        } else if (entry.hasNonNull("reply_to")) {
            heading += " answered " + entry.path("reply_to_user").asString();
        }
        output.result(
                entry,
                Stream.concat(
                                Stream.of(heading),
                                tweet.path("text").asString().lines().map(line -> "    " + line))
                        .toList());
    }
}
