package dev.roost.cli;

import dev.roost.cli.admin.Jobs;
import dev.roost.cli.admin.Rebuild;
import dev.roost.cli.admin.Verify;
import dev.roost.cli.archive.Export;
import dev.roost.cli.feed.Follow;
import dev.roost.cli.feed.Home;
import dev.roost.cli.feed.Post;
import dev.roost.cli.feed.Token;
import dev.roost.cli.imports.Import;
import dev.roost.cli.rollout.Rollout;
import dev.roost.cli.stack.Logs;
import dev.roost.cli.stack.Run;
import dev.roost.cli.stack.Status;
import dev.roost.cli.stack.Up;
import dev.roost.embedded.StartFailure;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code roost} command. Its exit status is 0 when done, 1 when failed and 2 for wrong usage. */
@Command(
        name = "roost",
        description = "Runs Roost, and works with a running one.",
        subcommands = {
            Up.class,
            Status.class,
            Logs.class,
            Post.class,
            Follow.class,
            Home.class,
            Token.class,
            Run.class,
            Import.class,
            Export.class,
            Verify.class,
            Rebuild.class,
            Jobs.class,
            Rollout.class,
            Completion.class
        })
public final class Roost extends RootCommand {
    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Roost() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    public static CommandLine commandLine() {
        CommandLine roost = new Roost().parser();
        roost.getCommandSpec().version("roost " + Roost.class.getPackage().getImplementationVersion());
        Examples.addTo(roost);
        return roost.setParameterExceptionHandler(Roost::wrongUsage).setExecutionExceptionHandler(Roost::failed);
    }

    private static int wrongUsage(ParameterException mistake, String[] args) {
        CommandLine command = mistake.getCommandLine();
        if (args.length == 0) {
            command.usage(command.getErr());
        } else {
            String name = command.getCommandSpec().qualifiedName();
            report(command, mistake.getMessage() + " (see `" + name + " --help`)");
            UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
        }
        return ExitCode.USAGE;
    }

    private static int failed(Exception failure, CommandLine command, ParseResult unused) {
        boolean explained = failure instanceof Failure || failure instanceof StartFailure;
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        report(command, explained ? String.valueOf(failure.getMessage()) : String.valueOf(cause));
        return ExitCode.SOFTWARE;
    }

    /** Messages quote files and replies, whose control characters must not reach the terminal. */
    private static void report(CommandLine command, String message) {
        command.getErr().println("roost: " + message.replaceAll("[\\p{Cc}&&[^\n]]", "?"));
    }
}
