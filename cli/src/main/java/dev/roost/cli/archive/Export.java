package dev.roost.cli.archive;

import com.github.f4b6a3.ulid.UlidCreator;
import dev.roost.cli.Failure;
import dev.roost.cli.client.Api;
import dev.roost.cli.client.Connection;
import dev.roost.cli.client.Output;
import dev.roost.cli.client.Progress;
import dev.roost.cli.client.Text;
import dev.roost.common.http.Client.Request;
import dev.roost.common.http.Codecs;
import dev.roost.embedded.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "export", sortOptions = false, description = "Writes all users' data, as of one moment, as JSON Lines.")
public final class Export implements Callable<Integer> {
    private static final String UNFINISHED = ".part";

    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    Path folder;

    @Mixin
    Output output;

    @Mixin
    Connection connection;

    record State(String state, long pages, @Nullable String error) {}

    /** Some whole lines of one kind's file. */
    record Page(String file, long rows, String lines) {}

    @Override
    public Integer call() throws IOException {
        Map<String, Long> rows = new LinkedHashMap<>();
        Manifest.KINDS.forEach(kind -> rows.put(kind, 0L));
        try (Api api = connection.open()) {
            prepareFolder();
            String path = "/v1/exports/" + UlidCreator.getUlid();
            api.send(Request.of("PUT", path));
            try (Closeable copy = () -> api.drop(path)) {
                download(api, path, rows);
                finish(rows);
            }
        }
        output.result(
                rows,
                rows.entrySet().stream()
                        .map(kind -> Text.count(kind.getValue(), kind.getKey().replaceFirst("s$", "")))
                        .collect(Collectors.joining(", ", "Exported ", " to " + folder + ".")));
        return 0;
    }

    /** Only what an unfinished export left behind is ever written over. */
    private void prepareFolder() throws IOException {
        if (Files.exists(folder)) {
            List<Path> leftOvers = Manifest.KINDS.stream().map(this::part).toList();
            try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.of(folder)) {
                if (!files.allMatch(leftOvers::contains)) {
                    throw new Failure(folder + " is not an empty folder. Name a new one.");
                }
            }
        }
        for (String kind : Manifest.KINDS) {
            PrivateFiles.write(part(kind), "");
        }
    }

    private void download(Api api, String path, Map<String, Long> rows) throws IOException {
        State copy = api.poll(path, State.class, now -> !now.state().equals("copying"));
        if (copy.error() != null) {
            throw new Failure("Nothing was exported: " + Text.printable(copy.error()));
        }
        long pages = copy.pages();
        try (Progress progress = output.progress("Writing ", Progress.Unit.ITEMS)) {
            for (long number = 0; number < pages; number++) {
                Page page = api.get(path + "/pages/" + number, Page.class);
                if (!Manifest.KINDS.contains(page.file())) {
                    throw new Failure(
                            "This Roost exports " + Text.quoted(page.file()) + ". Use its own `roost` command.");
                }
                Files.writeString(part(page.file()), page.lines(), StandardOpenOption.APPEND);
                rows.merge(page.file(), page.rows(), Long::sum);
                progress.show(number + 1, pages);
            }
        }
    }

    private void finish(Map<String, Long> rows) throws IOException {
        for (String kind : Manifest.KINDS) {
            try (FileChannel file = FileChannel.open(part(kind), StandardOpenOption.WRITE)) {
                file.force(true);
            }
        }
        for (String kind : Manifest.KINDS) {
            Files.move(part(kind), Manifest.fileOf(folder, kind));
        }
        String manifest = Codecs.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(Manifest.of(rows));
        PrivateFiles.write(folder.resolve(Manifest.FILE), manifest + "\n");
    }

    private Path part(String kind) {
        return Path.of(Manifest.fileOf(folder, kind) + UNFINISHED);
    }
}
