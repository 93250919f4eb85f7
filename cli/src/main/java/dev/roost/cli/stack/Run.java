package dev.roost.cli.stack;

import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Only the help and the errors. A JVM cannot exec, so the {@code bin/roost} script itself becomes the service. */
@Command(name = "run", description = "Run one service against outside databases, with settings from ROOST_* variables.")
public final class Run implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "SERVICE", description = "gateway, fanout-service, timeline-service or kv-store-service.")
    String service;

    @Override
    public void run() {
        List<Role> services =
                Arrays.stream(Role.values()).filter(Role::isService).toList();
        throw new ParameterException(
                spec.commandLine(), "Cannot run '" + service + "': `run` takes just one of " + services);
    }
}
