package dev.roost.cli.client;

import dev.roost.cli.Failure;
import dev.roost.cli.stack.LocalStack;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say which Roost a command talks to. Options win over the environment. */
public final class Connection {
    private static final Pattern KEY = Pattern.compile("\\p{Print}+");

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(names = "--url", paramLabel = "URL", description = "The gateway. Default: ROOST_URL.")
    @Nullable
    String url;

    @Option(
            names = "--api-key",
            paramLabel = "KEY",
            description = "Default: ROOST_API_KEY, which other users of this machine cannot see.")
    @Nullable
    String apiKey;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Without a URL: the data folder of a running `roost up`. Default: "
                    + LocalStack.DEFAULT_FOLDER + ".")
    @Nullable
    Path data;

    public Api open() {
        String address = url != null || data != null ? url : environment("ROOST_URL");
        String key = apiKey != null || data != null ? apiKey : environment("ROOST_API_KEY");
        if (address == null || (key == null && data != null)) {
            LocalStack stack = LocalStack.find(data);
            address = address == null ? stack.url().toString() : address;
            key = key == null ? stack.apiKey() : key;
        }
        if (key == null || !KEY.matcher(key.strip()).matches()) {
            throw new ParameterException(
                    command.commandLine(), "Set ROOST_API_KEY or --api-key to the API key, in printable ASCII");
        }
        try {
            return new Api(address, key.strip());
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    /** Empty if no Roost was named, and none runs in the default folder. */
    public Optional<Api> openIfAny() {
        try {
            return Optional.of(open());
        } catch (Failure notRunning) {
            if (url != null || data != null) {
                throw notRunning;
            }
            return Optional.empty();
        }
    }

    private static @Nullable String environment(String name) {
        String value = System.getenv(name);
        return value == null || value.isBlank() ? null : value;
    }
}
