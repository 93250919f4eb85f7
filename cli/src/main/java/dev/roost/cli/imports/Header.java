package dev.roost.cli.imports;

import dev.roost.cli.client.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Which of a row's values hold which fields.
 *
 * @param columns the fields that were found, each with its place from 0
 * @param dataColumns the names from {@code --data-columns} that were found, likewise
 */
record Header(List<String> names, Map<Field, Integer> columns, Map<String, Integer> dataColumns) {
    static Header of(List<String> names, List<Field> fields, FieldHints hints) {
        List<String> plain = names.stream().map(ColumnNames::plain).toList();
        Map<Field, Integer> columns = new LinkedHashMap<>();
        for (Field field : fields) {
            String chosen = hints.columns.get(field.name());
            (chosen == null ? field.spellings().stream().map(plain::indexOf) : Stream.of(find(chosen, plain)))
                    .filter(column -> column >= 0)
                    .findFirst()
                    .ifPresent(column -> columns.put(field, column));
        }
        Map<String, Integer> data = new LinkedHashMap<>();
        hints.dataColumns.forEach(name -> data.put(name, find(name, plain)));
        data.values().removeIf(column -> column < 0);
        return new Header(names, columns, data);
    }

    private static int find(String chosen, List<String> plain) {
        int column = ColumnChoice.NUMBER.matcher(chosen).matches()
                ? Integer.parseInt(chosen) - 1
                : plain.indexOf(ColumnNames.plain(chosen));
        return chosen.isBlank() || column >= plain.size() ? -1 : column;
    }

    List<String> lacks(List<Field> fields) {
        return fields.stream()
                .filter(field -> field.required() && !columns.containsKey(field))
                .map(Field::name)
                .toList();
    }

    /** The columns that the options name, and that are not here. */
    List<String> lacksChosen(FieldHints hints) {
        List<String> plain = names.stream().map(ColumnNames::plain).toList();
        return Stream.concat(hints.columns.values().stream(), hints.dataColumns.stream())
                .filter(chosen -> !chosen.isBlank() && find(chosen, plain) < 0)
                .toList();
    }

    boolean reads(int column) {
        return columns.containsValue(column) || dataColumns.containsValue(column);
    }

    /** A sentence for each field that is read from a column of another name. */
    Stream<String> renamings() {
        return columns.entrySet().stream()
                .filter(column -> !ColumnNames.plain(names.get(column.getValue()))
                        .equals(ColumnNames.plain(column.getKey().name())))
                .map(column -> Text.quoted(names.get(column.getValue())) + " is read as "
                        + column.getKey().name() + ".");
    }

    static String ignoring(String name) {
        return Text.quoted(name) + " is ignored.";
    }
}
