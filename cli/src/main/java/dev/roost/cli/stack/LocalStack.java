package dev.roost.cli.stack;

import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How a client reaches the stack that {@code roost up} runs in a data folder. */
public record LocalStack(URI url, String apiKey, String jwtSecret) {
    public static final String DEFAULT_FOLDER = ".roost";

    /**
     * Looks in {@code data}, or else in the default folder. Fails if nothing runs there: by now its port could belong to
     * another program, which must not get the key.
     */
    public static LocalStack find(@Nullable Path data) {
        DataFolder folder = new DataFolder(data == null ? Path.of(DEFAULT_FOLDER) : data);
        StackState state = StackState.read(folder);
        state.requireRunningIn(folder);
        return new LocalStack(state.url(), folder.apiKey(), folder.jwtSecret());
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
