package dev.roost.cli.imports;

import dev.roost.cli.rows.Delimiter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The value of {@code --columns}: two names from the header, or two numbers counted from 1. */
record ColumnChoice(String follower, String followee) {
    static final Pattern NUMBER = Pattern.compile("[1-9]\\d{0,5}");

    /** Empty if the choice is by name. */
    Optional<Columns> byNumber() {
        return NUMBER.matcher(follower).matches() && NUMBER.matcher(followee).matches()
                ? Optional.of(new Columns(Integer.parseInt(follower) - 1, Integer.parseInt(followee) - 1))
                : Optional.empty();
    }

    Optional<Columns> namedBy(List<String> header) {
        List<String> names = header.stream().map(ColumnChoice::folded).toList();
        Columns columns = new Columns(names.indexOf(folded(follower)), names.indexOf(folded(followee)));
        return Optional.of(columns).filter(it -> it.follower() >= 0 && it.followee() >= 0);
    }

    private static String folded(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    static final class Parser implements ITypeConverter<ColumnChoice> {
        @Override
        public ColumnChoice convert(String value) {
            List<String> parts = Delimiter.COMMA.split(folded(value)).stream()
                    .map(String::strip)
                    .toList();
            if (parts.size() != 2 || parts.contains("") || parts.get(0).equals(parts.get(1))) {
                throw new TypeConversionException("give two different columns, such as 2,1 or fan,star");
            }
            return new ColumnChoice(parts.get(0), parts.get(1));
        }
    }
}
