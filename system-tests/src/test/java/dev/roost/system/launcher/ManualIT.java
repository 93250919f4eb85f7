package dev.roost.system.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.system.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shell blocks of the README and the quick start as they are written, in a copy of the checkout. */
@Tag("long")
class ManualIT {
    private static final Pattern BLOCK = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL);
    private static final Set<String> BUILT = Set.of(".git", ".build", ".roost", "target", "node_modules");

    @TempDir
    static Path checkout;

    @Test
    void theReadmeAndTheQuickStartWorkAsWritten() throws IOException {
        FileUtils.copyDirectory(Command.CHECKOUT.toFile(), checkout.toFile(), file -> !BUILT.contains(file.getName()));
        assertThat(checkout.resolve("roost").toFile().setExecutable(true)).isTrue();

        assertThat(follow("README.md", "Roost is ready")).contains("\"text\":\"Hello\"", "no difference");
        FileUtils.deleteDirectory(checkout.resolve(".roost").toFile());
        assertThat(follow("docs/quickstart.md", "users are posting"))
                .contains(
                        "    Hello from the command line",
                        "\"viewer\":{",
                        "no difference",
                        "Ann reads",
                        "One transfer went through");
    }

    /** The first line starts Roost. The README's second one, `mvn verify`, is what runs the tests. */
    private static String follow(String page, String ready) throws IOException {
        List<String> blocks = BLOCK.matcher(Files.readString(checkout.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
        try (Up up = new Up(
                checkout.resolve(".roost"),
                shell("exec " + blocks.get(0).lines().findFirst().orElseThrow()))) {
            up.awaitOutput("Starting Roost", Duration.ofMinutes(10)).awaitOutput(ready);
            Process rest = shell(String.join("", blocks.subList(1, blocks.size())))
                    .redirectErrorStream(true)
                    .start();
            String output = new String(rest.getInputStream().readAllBytes(), UTF_8);
            assertThat(rest.onExit().join().exitValue()).as(output).isZero();
            return output;
        }
    }

    private static ProcessBuilder shell(String script) {
        return Command.builder(Map.of("ROOST_JAVA_OPTS", "-XX:TieredStopAtLevel=1"))
                .command("/bin/sh", "-ec", script)
                .directory(checkout.toFile());
    }
}
