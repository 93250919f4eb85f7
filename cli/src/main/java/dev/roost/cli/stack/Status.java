package dev.roost.cli.stack;

import dev.roost.cli.stack.StackState.Entry;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "status", description = "Show the processes of a local stack. Fails if none of them runs.")
public final class Status implements Runnable {
    private static final String ROW = "%-18s %8s %8s %6s  %s%n";

    @Spec
    CommandSpec spec;

    @Mixin
    DataOption data;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Override
    public void run() {
        DataFolder folder = data.folder();
        StackState saved = StackState.read(folder);
        StackState now = new StackState(
                saved.url(),
                saved.processes().stream()
                        .map(process -> process.withUp(process.runsIn(folder) && isReady(process)))
                        .toList());
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(now.toJson());
        } else {
            out.printf("%s%n%n", now.url());
            out.printf(ROW, "NAME", "INSTANCE", "PID", "PORT", "STATE");
            now.processes()
                    .forEach(p -> out.printf(ROW, p.name(), p.instance(), p.pid(), p.port(), p.up() ? "up" : "down"));
        }
        out.flush();
        now.requireRunningIn(folder);
    }

    /** A service is asked. For a database, the supervisor's word that it finished starting has to do. */
    private static boolean isReady(Entry process) {
        Integer port = process.managementPort();
        return port == null
                ? process.up()
                : Readiness.of(new Address(process.host(), port).url()).ready();
    }
}
