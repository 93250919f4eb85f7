package dev.roost.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.cli.Failure;
import dev.roost.cli.client.Output;
import dev.roost.cli.client.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.input.ReversedLinesFileReader;
import org.apache.commons.io.input.Tailer;
import org.apache.commons.io.input.TailerListenerAdapter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Print the last lines that the processes of a local stack have logged.")
public final class Logs implements Callable<Integer> {
    private static final String SUFFIX = ".log";

    @Mixin
    DataOption data;

    @Mixin
    Output output;

    @Parameters(
            paramLabel = "NAME",
            description = "A process as `roost status` names it, or the start of a name. Default: all.")
    List<String> names = new ArrayList<>();

    @Option(
            names = {"-n", "--lines"},
            paramLabel = "N",
            description = "How many of each (default: ${DEFAULT-VALUE}).")
    int count = 20;

    @Option(
            names = {"-f", "--follow"},
            description = "Then print each new line, until stopped.")
    boolean follow;

    private record Line(String process, String line) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Path> files = files();
        for (Path file : files) {
            try (ReversedLinesFileReader reader = ReversedLinesFileReader.builder()
                    .setPath(file)
                    .setCharset(UTF_8)
                    .get()) {
                List<String> lines = new ArrayList<>();
                for (String line = reader.readLine(); line != null && lines.size() < count; line = reader.readLine()) {
                    lines.add(line);
                }
                Collections.reverse(lines);
                lines.forEach(line -> print(file, line));
            }
        }
        if (follow) {
            files.forEach(this::follow);
            new CountDownLatch(1).await();
        }
        return 0;
    }

    private List<Path> files() throws IOException {
        Path folder = data.folder().logs();
        if (!Files.isDirectory(folder)) {
            throw new Failure("There are no logs in " + folder + ". Run `roost up`, or name another --data.");
        }
        try (Stream<Path> listed = Files.list(folder)) {
            List<Path> all = listed.filter(file -> file.toString().endsWith(SUFFIX))
                    .sorted()
                    .toList();
            for (String name : names) {
                if (all.stream().noneMatch(file -> process(file).startsWith(name))) {
                    throw new Failure("No log is named " + Text.quoted(name) + ". There are: "
                            + all.stream().map(Logs::process).collect(Collectors.joining(", ")) + ".");
                }
            }
            return all.stream()
                    .filter(file -> names.isEmpty() || names.stream().anyMatch(process(file)::startsWith))
                    .toList();
        }
    }

    private void follow(Path file) {
        Tailer.builder()
                .setPath(file)
                .setCharset(UTF_8)
                .setTailFromEnd(true)
                .setDelayDuration(Duration.ofMillis(200))
                .setTailerListener(new TailerListenerAdapter() {
                    @Override
                    public void handle(String line) {
                        print(file, line);
                    }
                })
                .get();
    }

    private void print(Path file, String line) {
        output.result(new Line(process(file), line), process(file) + " | " + line.replace("\t", "    "));
    }

    private static String process(Path file) {
        String name = file.getFileName().toString();
        return name.substring(0, name.length() - SUFFIX.length());
    }
}
