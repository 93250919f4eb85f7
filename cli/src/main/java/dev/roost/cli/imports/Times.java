package dev.roost.cli.imports;

import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads times as exports spell them, to the millisecond. A spelling that could mean two moments is refused. */
record Times(@Nullable ZoneId zone, @Nullable Order order, Clock clock) {
    /** What most files have. The patterns below read it too, at several times the cost. */
    private static final Pattern USUAL =
            Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)T(\\d\\d):(\\d\\d):(\\d\\d)(?:\\.(\\d{3}))?Z");

    private static final Pattern NUMBER = Pattern.compile("(\\d+)([.,]\\d{1,9})?");
    private static final Pattern UNSEPARATED =
            Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:[T ]?(\\d\\d)(\\d\\d)(\\d\\d)(.*))?");

    /** A weekday in front, or a zone's name behind its offset, says nothing that the rest does not. */
    private static final Pattern REDUNDANT = Pattern.compile(
            "^(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(?<=[+-]\\d\\d:?\\d\\d)(\\[.*]| \\(.*\\)| [A-Z]{3,5}$)");

    private static final Pattern TIME_OF_DAY = Pattern.compile(
            "(?:T|,? (?:at )?|(?<=/\\d{4}):)(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<part>\\d{1,9}))?)?"
                    + " ?(?<half>[AP]M)? ?(?<utc>Z|UTC?|GMT)?(?<offset>[+-]\\d\\d?(?::?\\d\\d)?)?(?<rest>$| .*)",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4}|\\d\\d)");
    private static final Pattern PUNCTUATION = Pattern.compile("(?:(?<=\\d)(?:st|nd|rd|th))?[-/., ]+");
    private static final List<DateTimeFormatter> WITH_MONTH_NAME = Stream.of(
                    "MMM d uuuu", "d MMM uuuu", "MMMM d uuuu", "d MMMM uuuu")
            .map(pattern -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();

    enum Order {
        DMY,
        MDY
    }

    /** Says what is wrong with a time, as the end of a sentence that quotes it. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(String reason) {
            super(reason, null, false, false);
        }
    }

    Instant read(String text) {
        Instant time;
        try {
            time = moment(text.replace('\u202F', ' ').replace("  ", " "));
        } catch (DateTimeException e) {
            throw new Refusal("is not on the calendar or the clock");
        }
        if (time.isAfter(clock.instant())) {
            throw new Refusal("is in the future");
        }
        if (time.isBefore(Instant.EPOCH.plusMillis(1))) {
            throw new Refusal("is not after the start of 1970");
        }
        return Instant.ofEpochMilli(time.toEpochMilli());
    }

    private Instant moment(String text) {
        Matcher usual = USUAL.matcher(text);
        if (usual.matches()) {
            return LocalDateTime.of(
                            group(usual, 1),
                            group(usual, 2),
                            group(usual, 3),
                            group(usual, 4),
                            group(usual, 5),
                            group(usual, 6),
                            usual.group(7) == null ? 0 : group(usual, 7) * 1_000_000)
                    .toInstant(ZoneOffset.UTC);
        }
        Matcher number = NUMBER.matcher(text);
        if (number.matches() && !Set.of(8, 14).contains(number.group(1).length())) {
            return sinceEpoch(text, number.group(1).length());
        }
        Matcher digits = UNSEPARATED.matcher(text);
        if (digits.matches()) {
            return written(digits.replaceFirst(digits.group(4) == null ? "$1-$2-$3" : "$1-$2-$3T$4:$5:$6$7"));
        }
        return written(REDUNDANT.matcher(text).replaceAll(""));
    }

    /** The number of digits gives the unit, for any time from 2001 on. Seconds reach back to 1973. */
    private static Instant sinceEpoch(String number, int digits) {
        int shift = switch (digits) {
            case 9, 10 -> 3;
            case 13 -> 0;
            case 16 -> -3;
            case 19 -> -6;
            default ->
                throw new Refusal("is a number whose unit is unclear, perhaps a spreadsheet's count of days."
                        + " Export the times as text, such as 2024-01-31T18:30:00Z");
        };
        return Instant.ofEpochMilli(
                new BigDecimal(number.replace(',', '.')).movePointRight(shift).longValue());
    }

    private Instant written(String text) {
        Matcher time = TIME_OF_DAY.matcher(text);
        if (!time.find()) {
            return date(text).atStartOfDay(givenZone()).toInstant();
        }
        LocalDateTime local =
                date(text.substring(0, time.start()) + time.group("rest")).atTime(timeOfDay(time));
        if (time.group("offset") != null || time.group("utc") != null) {
            return local.toInstant(ZoneOffset.of(Objects.requireNonNullElse(time.group("offset"), "Z")));
        }
        List<ZoneOffset> offsets = givenZone().getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw new Refusal((offsets.isEmpty() ? "never came" : "came twice") + " in " + zone
                    + ", as the clocks were changed. Add its offset, such as +01:00");
        }
        return local.toInstant(offsets.get(0));
    }

    private static LocalTime timeOfDay(Matcher time) {
        int hour = Integer.parseInt(time.group("hour"));
        String half = time.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
        } else if (half != null) {
            throw new DateTimeException("past 12");
        }
        String part = Objects.requireNonNullElse(time.group("part"), "");
        return LocalTime.of(
                hour,
                Integer.parseInt(time.group("minute")),
                Integer.parseInt(Objects.requireNonNullElse(time.group("second"), "0")),
                Integer.parseInt(part + "0".repeat(9 - part.length())));
    }

    private LocalDate date(String text) {
        Matcher date = YEAR_FIRST.matcher(text);
        if (date.matches()) {
            return LocalDate.of(group(date, 1), group(date, 2), group(date, 3));
        }
        if (date.usePattern(YEAR_LAST).matches()) {
            return yearLast(group(date, 1), group(date, 2), group(date, 3));
        }
        String words = PUNCTUATION.matcher(text).replaceAll(" ");
        for (DateTimeFormatter format : WITH_MONTH_NAME) {
            ParsePosition end = new ParsePosition(0);
            if (format.parseUnresolved(words, end) != null && end.getIndex() == words.length()) {
                return LocalDate.parse(words, format);
            }
        }
        throw new Refusal("is not a time that Roost reads. Write it as 2024-01-31T18:30:00Z, with an offset such as"
                + " -05:00 in place of a zone's abbreviation");
    }

    private LocalDate yearLast(int first, int second, int year) {
        if (order == null && (year < 100 || (first != second && Math.max(first, second) <= 12))) {
            throw new Refusal("could start with the day or the month. Pass --date-order dmy or --date-order mdy");
        }
        int fullYear = year < 100 ? 2000 + year : year;
        boolean dayFirst = order == null ? first > 12 : order == Order.DMY;
        return dayFirst ? LocalDate.of(fullYear, second, first) : LocalDate.of(fullYear, first, second);
    }

    private ZoneId givenZone() {
        if (zone == null) {
            throw new Refusal("names no time zone. Pass the file's, such as --time-zone UTC");
        }
        return zone;
    }

    private static int group(Matcher matcher, int group) {
        return Integer.parseInt(matcher.group(group));
    }
}
