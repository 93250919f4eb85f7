package dev.roost.cli.imports;

import dev.roost.cli.Failure;
import dev.roost.cli.archive.Manifest;
import dev.roost.cli.client.Api;
import dev.roost.cli.client.Connection;
import dev.roost.cli.client.Output;
import dev.roost.cli.client.Text;
import dev.roost.cli.rows.Line;
import dev.roost.cli.rows.Lines;
import dev.roost.common.http.Codecs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "archive",
        sortOptions = false,
        description = "Imports what `roost export` wrote, with the tweets' ids. If it is stopped, run it again.")
final class ImportArchive implements Callable<Integer> {
    private static final Map<String, ColumnNames> EDGES =
            Map.of("follows", ColumnNames.FOLLOWS, "mutes", ColumnNames.MUTES, "blocks", ColumnNames.BLOCKS);

    @Parameters(paramLabel = "DIR", description = "The archive's folder.")
    Path folder;

    @Option(names = "--dry-run", description = "Import nothing, and list every bad row.")
    boolean dryRun;

    @Mixin
    Output output;

    @Mixin
    Connection connection;

    @Override
    public Integer call() throws IOException {
        Manifest manifest = Manifest.read(folder);
        long badRows = 0;
        List<String> damage = new ArrayList<>();
        for (String kind : Manifest.KINDS) {
            long bad = checkWhole(kind, manifest.rowsOf(kind));
            if (bad > 0) {
                badRows += bad;
                damage.add(Manifest.fileOf(folder, kind).getFileName() + " has " + Text.count(bad, "bad row"));
            }
        }
        if (badRows > 0 && !dryRun) {
            throw new Failure(
                    "The archive is damaged: " + String.join(", ", damage) + ", listed above. Nothing was imported.");
        }
        return dryRun ? check(manifest, badRows) : load();
    }

    private long checkWhole(String kind, long expected) throws IOException {
        Transfer transfer = transfer(kind, Orphans.REFUSE);
        transfer.input().requireReadable();
        Transfer.Checked found = transfer.check(null);
        if (found.badRows() > 0) {
            output.item("Those lines are in " + transfer.input().name() + ".");
        } else if (found.rows() != expected) {
            throw new Failure(transfer.input().name() + " has " + Text.count(found.rows(), "row") + ", and "
                    + Manifest.FILE + " says " + expected + ". Nothing was imported.");
        }
        return found.badRows();
    }

    /** The tweets that likes name are not in Roost yet, so only the likes' own form is checked. */
    private int check(Manifest manifest, long damaged) throws IOException {
        long badRows = damaged;
        try (Api api = damaged > 0 ? null : connection.openIfAny().orElse(null)) {
            for (String kind : api == null ? List.<String>of() : Manifest.KINDS) {
                output.note("Checking " + kind + ".");
                badRows += transfer(kind, kind.equals("likes") ? Orphans.SKIP : Orphans.REFUSE)
                        .check(api)
                        .badRows();
            }
        }
        long rows = Manifest.KINDS.stream().mapToLong(manifest::rowsOf).sum();
        Transfer.Checked checked = new Transfer.Checked(Math.max(0, rows - badRows), badRows);
        output.result(checked, checked.sentence(""));
        return badRows == 0 ? 0 : 1;
    }

    private int load() throws IOException {
        Map<String, Map<String, Long>> counts = new LinkedHashMap<>();
        try (Api api = connection.open()) {
            for (String kind : Manifest.KINDS) {
                Staging.State done = transfer(kind, Orphans.REFUSE).load(api);
                counts.put(kind, done.counts());
                output.item(done.sentence(kind, ""));
            }
        }
        output.result(counts, "The archive is imported.");
        return 0;
    }

    private Transfer transfer(String kind, Orphans orphans) {
        Input input =
                new Input(Manifest.fileOf(folder, kind), new Hints(), (lines, notes) -> rows(kind, lines), output);
        return new Transfer(kind, input, orphans);
    }

    /** An archive's lines are what the server takes, so they go there as they are. */
    private static Source<Item> rows(String kind, Lines lines) {
        ColumnNames edges = EDGES.get(kind);
        if (edges != null && JsonLines.areNext(lines)) {
            return new EdgeRows(lines, new EdgeHints(), edges, note -> {}, () -> {});
        }
        Source<Line> rows = () -> JsonLines.nextRow(lines);
        return rows.map(line -> {
            JsonLines.parse(Codecs.REPLIES, line.number(), line.text(), "the line");
            return new Item(line.number(), line.text());
        });
    }
}
