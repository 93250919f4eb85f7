package dev.roost.cli.feed;

import dev.roost.cli.client.Api;
import dev.roost.cli.client.Connection;
import dev.roost.cli.client.Output;
import dev.roost.cli.client.UserIdConverter;
import dev.roost.common.http.Client;
import dev.roost.common.ids.UserId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "follow", description = "Have one user follow another.")
public final class Follow implements Runnable {
    @Mixin
    Output output;

    @Mixin
    Connection connection;

    @Parameters(index = "0", paramLabel = "USER", converter = UserIdConverter.class, description = "The follower.")
    UserId user;

    @Parameters(index = "1", paramLabel = "OTHER", converter = UserIdConverter.class, description = "Whom they follow.")
    UserId other;

    @Option(names = "--undo", description = "End the follow instead.")
    boolean undo;

    private record Result(UserId user, UserId other, boolean following) {}

    @Override
    public void run() {
        try (Api api = connection.open()) {
            api.send(Client.Request.of(undo ? "DELETE" : "PUT", Api.user(user) + "/following/" + Api.encode(other))
                    .once());
            output.result(
                    new Result(user, other, !undo), user + (undo ? " does not follow " : " follows ") + other + ".");
        }
    }
}
