package dev.roost.system.faults;

import dev.roost.embedded.Server;
import dev.roost.system.support.Service;
import dev.roost.system.support.Tool;
import dev.roost.system.support.Wait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** While it is open, the gateway and this JVM have the first core, and all that is behind the gateway has the second. */
final class Cores implements AutoCloseable {
    private static final Path TASKSET = Path.of("/usr/bin/taskset");
    private static final int ALL = Runtime.getRuntime().availableProcessors();

    private final List<ProcessHandle> front;
    private final List<ProcessHandle> back;

    Cores(Cluster cluster) {
        List<? extends Server> gateways = cluster.stack().instances(Service.GATEWAY);
        front = Stream.concat(processesOf(gateways.stream()), Stream.of(ProcessHandle.current()))
                .toList();
        back = processesOf(Stream.of(cluster.stack().instances(), cluster.nodes(), List.of(cluster.postgres()))
                        .<Server>flatMap(List::stream)
                        .filter(server -> !gateways.contains(server)))
                .toList();
        pin(front, "0");
        pin(back, "1");
    }

    static boolean canBeSplit() {
        return ALL >= 2 && Files.isExecutable(TASKSET);
    }

    private static Stream<ProcessHandle> processesOf(Stream<? extends Server> servers) {
        return servers.flatMap(server -> ProcessHandle.of(server.pid()).stream())
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()));
    }

    /** It fails if a thread ends meanwhile, and is then run again. */
    private static void pin(List<ProcessHandle> processes, String cores) {
        for (ProcessHandle process : processes) {
            List<String> command = List.of(TASKSET.toString(), "-a", "-c", "-p", cores, Long.toString(process.pid()));
            Wait.until(
                    "a process is on the cores " + cores,
                    () -> !process.isAlive() || Tool.run(Map.of(), "", command).status() == 0);
        }
    }

    @Override
    public void close() {
        pin(front, "0-" + (ALL - 1));
        pin(back, "0-" + (ALL - 1));
    }

    @Override
    public String toString() {
        return "the gateway and the sender on one core, and all else on another";
    }
}
