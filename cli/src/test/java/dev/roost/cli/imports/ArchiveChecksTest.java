package dev.roost.cli.imports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.cli.Roost;
import dev.roost.cli.archive.Manifest;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here reaches a Roost: a damaged archive is refused before one is looked for. */
class ArchiveChecksTest {
    private static final String MANIFEST = """
            {"format": "roost-archive", "version": 1,
             "rows": {"tweets": 0, "likes": 0, "users": 2, "follows": 0, "mutes": 0, "blocks": 0}}""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            manifest.json | {"format": "roost-archive", "version": 2} | format version "2"
            manifest.json | {"name": "something else"}                | not the manifest
            manifest.json |                                           | did not finish
            users.jsonl   | {"id": "ann"}                             | has 1 row, and manifest.json says 2
            users.jsonl   | {"id": "ann"}~{"id": "b                   | line 2: the line is not valid JSON
            users.jsonl   | {"id": "ann"}~{"id": "b",}                | damaged: users.jsonl has 1 bad row
            manifest.json | {"format": "roost-archive",~"version": ,} | as JSON at line 2
            manifest.json | {"format":"roost-archive","version":"1"}  | version as a whole number
            blocks.jsonl  |                                           | blocks.jsonl does not exist
            """)
    void aDamagedArchiveIsRefusedWithItsCause(String file, String content, String message) throws IOException {
        for (String kind : Manifest.KINDS) {
            Files.writeString(
                    Manifest.fileOf(folder, kind), kind.equals("users") ? "{\"id\":\"a\"}\n{\"id\":\"b\"}\n" : "");
        }
        Files.writeString(folder.resolve(Manifest.FILE), MANIFEST);
        Files.delete(folder.resolve(file));
        if (content != null) {
            Files.writeString(folder.resolve(file), content.replace('~', '\n'));
        }
        StringWriter said = new StringWriter();

        int status = Roost.commandLine()
                .setOut(new PrintWriter(said))
                .setErr(new PrintWriter(said))
                .execute("import", "archive", folder.toString(), "--data", folder.toString());

        assertThat(status).isOne();
        assertThat(said.toString()).contains(message);
    }
}
