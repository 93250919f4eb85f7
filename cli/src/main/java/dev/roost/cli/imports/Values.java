package dev.roost.cli.imports;

import dev.roost.cli.client.Text;
import dev.roost.cli.rows.BadRow;
import dev.roost.cli.rows.Lines;
import dev.roost.common.http.Codecs;
import dev.roost.common.ids.UserId;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One row, by its fields. Each method throws {@link BadRow} for a value that is not of its type, and gives null for one
 * that is missing.
 *
 * @param typed whether the values come from JSON, where no word has to stand for a missing one
 */
record Values(long line, Header header, List<JsonNode> values, boolean typed, FieldHints hints) {
    private static final String SQL_NULL = "\\N";
    private static final Set<String> MISSING = Set.of(SQL_NULL, "NULL", "null", "NaN", "nan", "NA", "None");

    /** Fewer, since NA may be a country and None a name. */
    private static final Set<String> NO_DATA = Set.of("", SQL_NULL, "NULL");

    private static final Set<String> YES = Set.of("true", "t", "1", "yes", "y");
    private static final Set<String> NO = Set.of("false", "f", "0", "no", "n");

    /** What stands for no time in a column that cannot be null: MySQL's, Go's, and 0 seconds in any zone. */
    private static final Pattern NEVER = Pattern.compile("(0000-00-00|0001-01-01|1970-01-01|1969-12-31).*");

    private static final Pattern SINCE = Pattern.compile(".*(19|20)\\d\\d.*|\\d{9,}");

    /** Around the ids of a list in JSON, in SQL, in Python, or in plain words. */
    private static final Pattern BETWEEN_IDS = Pattern.compile("[\\s,;{}\\[\\]\"']+");

    static Source<Values> in(Lines lines, List<Field> fields, FieldHints hints, Consumer<String> notes) {
        return JsonLines.areNext(lines)
                ? new JsonLines(lines, fields, hints, notes)
                : new Table(lines, fields, hints, notes);
    }

    boolean names(Field field) {
        return header.columns().containsKey(field);
    }

    /** Whether this row has a value for an optional field. */
    boolean has(Field field) {
        return word(field) != null;
    }

    private JsonNode raw(Field field) {
        return at(header.columns().getOrDefault(field, Integer.MAX_VALUE));
    }

    private JsonNode at(int column) {
        return column < values.size() && !values.get(column).isNull() ? values.get(column) : MissingNode.getInstance();
    }

    /** A value that is no free text, without the blanks around it. */
    private @Nullable String word(Field field) {
        JsonNode value = raw(field);
        if (value.isContainer()) {
            throw bad(field, value.toString(), "is not a single value. Name the inner field with --columns");
        }
        String word = value.isMissingNode() ? "" : Ids.bare(value.asString());
        boolean standsForNull = !typed && MISSING.contains(word) && !(hints.verbatimIds && field.required());
        if (!word.isEmpty() && !standsForNull) {
            return word;
        }
        if (field.required()) {
            throw BadRow.at(line, "there is no " + field.name());
        }
        return null;
    }

    String text(Field field) {
        JsonNode value = raw(field);
        if (!value.isMissingNode() && !value.isString()) {
            throw bad(field, value.toString(), "is not a string");
        }
        return value.isMissingNode() || (!typed && value.asString().equals(SQL_NULL)) ? "" : value.asString();
    }

    @Nullable
    UserId user(Field field) {
        String word = word(field);
        return word == null ? null : user(field, word, raw(field).isString());
    }

    private UserId user(Field field, String word, boolean string) {
        return Ids.UNKNOWN.user(line, word, field.name(), hints.verbatimIds || (typed && string), "");
    }

    List<UserId> users(Field field) {
        JsonNode value = raw(field);
        if (value.isArray()) {
            return value.valueStream()
                    .map(id -> user(field, id.isString() ? id.asString() : id.toString(), id.isString()))
                    .toList();
        }
        return BETWEEN_IDS
                .splitAsStream(Objects.requireNonNullElse(word(field), ""))
                .filter(id -> !id.isEmpty())
                .map(id -> user(field, id, true))
                .toList();
    }

    @Nullable
    String externalId(Field field) {
        String word = word(field);
        if (word != null && typed && raw(field).isString()) {
            return raw(field).asString();
        }
        if (word != null && !hints.verbatimIds && Ids.isDecimal(word)) {
            throw bad(field, word, Ids.REFORMATTED.strip() + ", or pass --verbatim-ids if it is right");
        }
        return word;
    }

    /** In RFC 3339. */
    @Nullable
    String time(Field field) {
        String word = word(field);
        if (word == null) {
            return null;
        }
        try {
            String text = raw(field).isNumber() && Ids.isDecimal(word) && word.length() < 30 ? plain(field) : word;
            return new Times(hints.timeZone, hints.dateOrder, Clock.systemUTC())
                    .read(text)
                    .toString();
        } catch (Times.Refusal refusal) {
            throw bad(field, word, String.valueOf(refusal.getMessage()));
        }
    }

    /** A JSON number keeps all its digits in an exponent's spelling, which a spreadsheet's cell does not. */
    private String plain(Field field) {
        var number = raw(field).decimalValue();
        return Math.abs(number.scale()) < 20 ? number.toPlainString() : number.toString();
    }

    /** Yes or no; or the time since when it is so, as in a column {@code deleted_at}. */
    boolean flag(Field field) {
        String word = Objects.requireNonNullElse(word(field), "no").toLowerCase(Locale.ROOT);
        if (NO.contains(word) || NEVER.matcher(word).matches()) {
            return false;
        }
        if (!YES.contains(word) && !SINCE.matcher(word).matches()) {
            throw bad(field, word, "is neither true, false nor a time");
        }
        return true;
    }

    /** The field's JSON object, with the values of {@code --data-columns} added. */
    @Nullable
    ObjectNode data(Field field) {
        ObjectNode data = raw(field) instanceof ObjectNode object ? object : null;
        if (data == null && (raw(field).isArray() || word(field) != null)) {
            JsonNode value = raw(field);
            data = JsonLines.object(line, value.isString() ? value.asString() : value.toString(), field.name());
        }
        for (var column : header.dataColumns().entrySet()) {
            JsonNode value = at(column.getValue());
            if (!value.isMissingNode() && (typed || !NO_DATA.contains(value.asString()))) {
                data = (data == null ? Codecs.JSON.createObjectNode() : data).set(column.getKey(), value);
            }
        }
        return data;
    }

    private BadRow bad(Field field, String value, String reason) {
        return BadRow.at(line, "the " + field.name() + " " + Text.quoted(value) + " " + reason);
    }
}
