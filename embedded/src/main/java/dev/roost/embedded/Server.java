package dev.roost.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/**
 * A child process that can be started again and again on the same files and port. It keeps its files in
 * {@code <folder>/<name>} and its output in {@code <folder>/logs/<name>.log}.
 */
public abstract class Server implements AutoCloseable {
    /**
     * Options for JVMs that share a few cores. Shallow inlining cuts the compiler's CPU time to a third, where it would
     * take half the machine for minutes. Huge pages, which only Linux has, spare misses in address translation.
     */
    protected static final List<String> CROWDED_JVM = Stream.concat(
                    Stream.of("-XX:MaxInlineLevel=5", "-XX:InlineSmallCode=1000", "-XX:FreqInlineSize=120"),
                    SystemUtils.IS_OS_LINUX ? Stream.of("-XX:+UseTransparentHugePages") : Stream.empty())
            .toList();

    /** Long enough to replay a database's log on a busy machine. A process that exits fails the wait at once. */
    public static final Duration START_LIMIT = Duration.ofMinutes(10);

    private static final int STOP_LIMIT_SECONDS = 30;
    /** Ctrl-C goes to a terminal's whole process group, but the parent decides the order in which children stop. */
    private static final List<String> IGNORING_CTRL_C = List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh");

    private final Path folder;
    private final String name;
    private final int port;
    private final Log log;
    private volatile @Nullable Process process;

    protected Server(Path folder, String name, int port) {
        this.folder = PrivateFiles.folder(folder);
        this.name = name;
        this.port = port;
        this.log = new Log(PrivateFiles.folder(this.folder.resolve("logs")).resolve(name + ".log"));
    }

    /** Makes the files that a start needs, and returns a command that has {@link #mark()} among its first arguments. */
    protected abstract ProcessBuilder prepare() throws IOException;

    /** Whether the running process serves clients. */
    protected abstract boolean serves();

    protected String stopSignal() {
        return "TERM";
    }

    protected final String mark() {
        return name + Processes.mark(folder);
    }

    /** Starts the process unless it runs, and does not wait for it. One left over from a dead parent is ended first. */
    public final synchronized void start() {
        if (isAlive()) {
            return;
        }
        Processes.killMarked(mark());
        try {
            ProcessBuilder builder = prepare().redirectErrorStream(true);
            builder.command().addAll(0, IGNORING_CTRL_C);
            // Each of glibc's arenas keeps memory that a JVM has freed.
            builder.environment().putIfAbsent("MALLOC_ARENA_MAX", "2");
            Process started = builder.start();
            log.follow(started);
            process = started;
        } catch (IOException | UncheckedIOException e) {
            throw new StartFailure(name + " could not be started: " + e);
        }
    }

    /** Returns once clients can connect, or throws {@link StartFailure}. */
    public final void awaitReady() {
        awaitReady(List.of(this));
    }

    /** For servers that wait for each other: the first one that exits fails the wait. */
    static void awaitReady(List<? extends Server> servers) {
        Processes.await(
                () -> !servers.stream().allMatch(Server::isAlive)
                        || servers.stream().allMatch(Server::serves),
                START_LIMIT);
        Optional<? extends Server> culprit =
                servers.stream().filter(server -> !server.isReady()).min(Comparator.comparing(Server::isAlive));
        if (culprit.isPresent()) {
            throw culprit.get().failure();
        }
    }

    public final boolean isReady() {
        return isAlive() && serves();
    }

    public final boolean isAlive() {
        Process current = process;
        return current != null && current.isAlive();
    }

    /** Says why the latest process is not serving. */
    public final StartFailure failure() {
        Process current = process;
        String what =
                current == null || current.isAlive() ? "is not ready" : "exited with status " + current.exitValue();
        return new StartFailure(name + " " + what + ". From " + log.file() + ":", log.lastLines());
    }

    /** Asks the process to stop, and kills it if it takes too long. */
    public final synchronized void stop() {
        // Asks every second, since a process that has only just started still ignores INT.
        for (int second = 0; second < STOP_LIMIT_SECONDS && isAlive(); second++) {
            Processes.signal(pid(), stopSignal());
            Processes.signal(pid(), "CONT");
            Processes.await(() -> !isAlive(), Duration.ofSeconds(1));
        }
        kill();
    }

    /** Stops them side by side. */
    public static void stop(List<? extends Server> servers) {
        List<CompletableFuture<Void>> stops = servers.stream()
                .map(server -> CompletableFuture.runAsync(server::close, task -> new Thread(task).start()))
                .toList();
        stops.forEach(CompletableFuture::join);
    }

    /** {@code kill -9} of the process and its children. Returns when they are gone. */
    public final synchronized void kill() {
        Process current = process;
        if (current != null && current.isAlive()) {
            Processes.kill(List.of(current.toHandle()));
            current.onExit().join();
        }
    }

    @Override
    public final void close() {
        stop();
    }

    /** Of the latest process; 0 before the first start. */
    public final long pid() {
        Process current = process;
        return current == null ? 0 : current.pid();
    }

    public final String name() {
        return name;
    }

    public final int port() {
        return port;
    }

    public final Path home() {
        return folder.resolve(name);
    }

    public final Path logFile() {
        return log.file();
    }
}
