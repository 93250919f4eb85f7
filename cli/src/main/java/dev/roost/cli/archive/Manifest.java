package dev.roost.cli.archive;

import dev.roost.cli.Failure;
import dev.roost.cli.client.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.StringNode;

/**
 * Says what an archive holds. It is written last, so a folder without it is no archive.
 *
 * @param rows the number of lines in each kind's file
 */
public record Manifest(String format, int version, Map<String, Long> rows) {
    public static final String FILE = "manifest.json";

    /** In the order of importing: tweets before what names them, and blocks after the replies and likes that they came after. */
    public static final List<String> KINDS = List.of("tweets", "likes", "users", "follows", "mutes", "blocks");

    private static final String FORMAT = "roost-archive";
    private static final int VERSION = 1;

    static Manifest of(Map<String, Long> rows) {
        return new Manifest(FORMAT, VERSION, rows);
    }

    public static Path fileOf(Path folder, String kind) {
        return folder.resolve(kind + ".jsonl");
    }

    public static Manifest read(Path folder) {
        Path file = folder.resolve(FILE);
        if (!Files.isRegularFile(file)) {
            throw new Failure(folder + " has no " + FILE + ", so it is not an archive, or its export did not finish.");
        }
        JsonNode json;
        try {
            json = JsonMapper.shared().readTree(file);
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new Failure(file + " cannot be read as JSON" + line + ": " + Text.quoted(e.getOriginalMessage()), e);
        }
        if (!json.path("format").equals(StringNode.valueOf(FORMAT))) {
            throw new Failure(file + " is not the manifest of a Roost archive.");
        }
        if (!json.path("version").isInt()) {
            throw new Failure(file + " must give its version as a whole number, without quotes or a point.");
        }
        if (json.path("version").asInt() != VERSION) {
            throw new Failure("The archive has format version "
                    + Text.quoted(json.path("version").toString()) + ", and this Roost reads version " + VERSION
                    + ". Use the release that wrote it, or a later one.");
        }
        Map<String, Long> rows = new LinkedHashMap<>();
        for (String kind : KINDS) {
            if (!json.path("rows").path(kind).canConvertToLong()) {
                throw new Failure(file + " does not say how many " + kind + " there are.");
            }
            rows.put(kind, json.path("rows").path(kind).asLong());
        }
        return of(rows);
    }

    public long rowsOf(String kind) {
        return rows.getOrDefault(kind, 0L);
    }
}
