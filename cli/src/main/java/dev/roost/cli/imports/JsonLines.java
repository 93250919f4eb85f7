package dev.roost.cli.imports;

import dev.roost.cli.client.Text;
import dev.roost.cli.rows.BadRow;
import dev.roost.cli.rows.Line;
import dev.roost.cli.rows.Lines;
import dev.roost.common.http.Codecs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The rows of a file that has a JSON object on each line. A field of an inner object is named as in {@code user.id}. */
final class JsonLines implements Source<Values> {
    private static final int MOST_NOTES = 50;
    private static final int MOST_SHAPES = 256;

    /** As in {@code retweeted_status.user.id}. */
    private static final int LEVELS = 3;

    private static final Pattern ARRAY = Pattern.compile("\\[\\s*(\\{.*|]?)");

    private final Lines lines;
    private final List<Field> fields;
    private final FieldHints hints;
    private final Consumer<String> notes;
    private final Set<String> noted = new HashSet<>();
    private final Map<List<String>, Header> headers = new HashMap<>();
    private long lastLine;

    /** The names from the options that no row has had so far. Null before the first row. */
    private @Nullable List<String> unseen;

    JsonLines(Lines lines, List<Field> fields, FieldHints hints, Consumer<String> notes) {
        this.lines = lines;
        this.fields = fields;
        this.hints = hints;
        this.notes = notes;
    }

    /** Whether the lines to come are JSON. */
    static boolean areNext(Lines lines) {
        for (Line line : lines.peek(1)) {
            if (ARRAY.matcher(line.text().strip()).matches()) {
                throw BadRow.fatal(
                        line.number(), "the file is one JSON array. Put each object on a line: jq -c '.[]' FILE");
            }
            if (line.text().strip().equals("{")) {
                throw BadRow.fatal(line.number(), "an object is spread over lines. Put each on one: jq -c . FILE");
            }
            if (line.text().stripLeading().startsWith("{")) {
                return true;
            }
        }
        return false;
    }

    /** The next line that is neither blank nor a comment, or null. */
    static @Nullable Line nextRow(Lines lines) {
        Line line = lines.next();
        while (line != null && (line.text().isBlank() || line.isComment())) {
            line = lines.next();
        }
        if (line != null) {
            line.requireText();
        }
        return line;
    }

    @Override
    public @Nullable Values next() {
        Line line = nextRow(lines);
        if (line == null) {
            refuseUnseenNames();
            return null;
        }
        lastLine = line.number();
        List<String> names = new ArrayList<>();
        List<JsonNode> values = new ArrayList<>();
        flatten(object(line.number(), line.text(), "the line"), "", LEVELS, (name, value) -> {
            names.add(name);
            values.add(value);
        });
        if (headers.size() == MOST_SHAPES) {
            headers.clear();
        }
        return new Values(line.number(), headers.computeIfAbsent(names, this::newHeader), values, true, hints);
    }

    private Header newHeader(List<String> names) {
        Header header = Header.of(names, fields, hints);
        List<String> before = unseen;
        unseen = header.lacksChosen(hints).stream()
                .filter(name -> before == null || before.contains(name))
                .toList();
        describe(header);
        return header;
    }

    /** Rows may lack a field, so only the end of the file shows that a name was mistyped. */
    private void refuseUnseenNames() {
        List<String> names = unseen;
        unseen = List.of();
        if (names != null && !names.isEmpty()) {
            throw BadRow.fatal(
                    lastLine,
                    "no row up to this last one has the field " + Text.quoted(names.get(0))
                            + ", which an option names");
        }
    }

    private static void flatten(JsonNode object, String prefix, int levels, BiConsumer<String, JsonNode> field) {
        object.forEachEntry((name, value) -> {
            field.accept(prefix + name, value);
            if (levels > 1 && value.isObject() && !name.equals("data")) {
                flatten(value, prefix + name + ".", levels - 1, field);
            }
        });
    }

    static ObjectNode object(long line, String json, String what) {
        return parse(Codecs.JSON, line, json, what);
    }

    static ObjectNode parse(JsonMapper mapper, long line, String json, String what) {
        try {
            if (mapper.readTree(json) instanceof ObjectNode object) {
                return object;
            }
            throw BadRow.at(line, what + " is not a JSON object");
        } catch (JacksonException | NumberFormatException e) {
            String cause = e instanceof JacksonException known ? known.getOriginalMessage() : "a number is too large";
            throw BadRow.at(line, what + " is not valid JSON: " + Text.quoted(cause));
        }
    }

    /** An object counts as read if any of its fields is. */
    private void describe(Header header) {
        List<String> names = header.names();
        Set<String> read = IntStream.range(0, names.size())
                .filter(header::reads)
                .mapToObj(column -> outer(names.get(column)))
                .collect(Collectors.toSet());
        Stream.concat(
                        header.renamings(),
                        names.stream()
                                .map(JsonLines::outer)
                                .filter(name -> !read.contains(name))
                                .map(Header::ignoring))
                .filter(note -> noted.size() < MOST_NOTES && noted.add(note))
                .forEach(notes);
    }

    private static String outer(String name) {
        return name.contains(".") ? name.substring(0, name.indexOf('.')) : name;
    }
}
