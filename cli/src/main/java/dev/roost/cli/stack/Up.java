package dev.roost.cli.stack;

import dev.roost.cli.Failure;
import dev.roost.cli.demo.Demo;
import dev.roost.embedded.Ports;
import dev.roost.embedded.Processes;
import dev.roost.embedded.Ring;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "up",
        description = "Run PostgreSQL, Cassandra and the four services, and restart any that dies.",
        footer = "%nROOST_* variables are passed on to the services. SIGINT or SIGTERM stops everything.")
public final class Up implements Callable<Integer> {
    private static final int MOST_COPIES = 8;

    @Spec
    CommandSpec spec;

    @Mixin
    DataOption data;

    @Option(
            names = "--port",
            paramLabel = "N",
            defaultValue = "${env:ROOST_PORT:-8080}",
            description = "The gateway's port; 0 picks a free one (default: ${DEFAULT-VALUE}).")
    int port;

    @Option(
            names = "--instances",
            paramLabel = "N",
            description = "Instances of each service behind the gateway (default: 1).")
    int instances = 1;

    @Option(
            names = "--ring",
            paramLabel = "N",
            description = "Cassandra nodes, with up to three replicas. Fixed at a folder's first start (default: 1).")
    @Nullable
    Integer ring;

    @Option(
            names = "--demo",
            description =
                    "Fill a new data folder with a made-up community that keeps posting. Refuses any other folder.")
    boolean demo;

    @Override
    public Integer call() throws IOException, InterruptedException {
        requireRange("--port", port, 0, 65_535);
        requireRange("--instances", instances, 1, MOST_COPIES);
        if (ring != null) {
            requireRange("--ring", ring, 1, MOST_COPIES);
        }
        DataFolder folder = data.folder();
        Console console = new Console(spec.commandLine().getOut(), folder);
        DemoMark mark = new DemoMark(folder);
        if (demo) {
            // Before the lock, which makes a file.
            mark.refuseRealData();
        }
        try (Closeable unused = folder.lock();
                StopSignal stop = new StopSignal()) {
            int leftOver = Processes.killServers(folder.path());
            if (leftOver > 0) {
                console.say("Ended " + leftOver + " processes that an earlier `roost up` left running.");
            }
            Address gateway = freeGatewayAddress();
            if (demo) {
                mark.set();
            } else if (mark.remove()) {
                console.say(
                        "This was the demo's folder. Its data counts as real from now on, so --demo will refuse it.");
            }
            folder.chooseApiKey(Layout.given("ROOST_API_KEY"));
            folder.chooseJwtSecret(Layout.given("ROOST_JWT_SECRET"));
            int ringSize = ring == null ? Ring.sizeIn(folder.path()) : ring;
            List<Member> members = Layout.members(folder, console, gateway, instances, ringSize);
            console.say("Starting Roost in " + folder.path());
            SignInPage.write(folder, gateway.url());
            Runnable whenReady = demo ? () -> Demo.start(gateway.url(), folder.apiKey(), console::say) : () -> {};
            new Supervisor(folder, gateway.url(), members, console, stop, whenReady).run();
        }
        return ExitCode.OK;
    }

    private Address freeGatewayAddress() {
        String host = Layout.given("ROOST_BIND").orElse(Ports.LOOPBACK);
        if (!Ports.canListen(host, 0)) {
            throw new Failure("ROOST_BIND is '" + host + "', which is no address of this machine. Change or unset it.");
        }
        if (port == 0) {
            return new Address(host, Ports.free());
        }
        if (!Ports.canListen(host, port)) {
            String why = port < 1024 ? "is in use, or only root may use it" : "is in use";
            throw new Failure("Port " + port + " " + why + ". Free it, or name another with --port.");
        }
        return new Address(host, port);
    }

    private void requireRange(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new ParameterException(
                    spec.commandLine(), option + " must be from " + least + " to " + most + ", not " + value);
        }
    }
}
