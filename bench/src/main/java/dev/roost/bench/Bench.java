package dev.roost.bench;

import dev.roost.bench.compare.Compare;
import dev.roost.cli.RootCommand;
import picocli.CommandLine.Command;

@Command(
        name = "bench/run",
        description = "Measures Roost. Exits 1 if a target is missed.",
        subcommands = {
            Compare.class,
            Wide.class,
            EndToEnd.class,
            Extremes.class,
            ImportTweets.class,
            BackoffExperiment.class
        })
public final class Bench extends RootCommand {
    private Bench() {}

    public static void main(String[] args) {
        System.exit(new Bench().parser().execute(args));
    }
}
