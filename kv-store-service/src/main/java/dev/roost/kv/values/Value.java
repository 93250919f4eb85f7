package dev.roost.kv.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.kv.refusals.Refusal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** An attribute's value. Values are equal by content: 1.0 is 1, and sets and maps have no order. */
public sealed interface Value {
    enum Type {
        S,
        N,
        B,
        BOOL,
        NULL,
        L,
        M,
        SS,
        NS,
        BS
    }

    Type type();

    /** The bytes that DynamoDB counts for it. */
    int size();

    /** What a key can be, and what has an order. */
    sealed interface Scalar extends Value {
        /** Numbers compare as numbers, and the others by their bytes. Both must be of one type. */
        static int compare(Scalar one, Scalar other) {
            if (one instanceof Num number) {
                return number.value().compareTo(((Num) other).value());
            }
            return one instanceof Str text
                    ? compareCodePoints(text.value(), ((Str) other).value())
                    : ((Bin) one).value().compareTo(((Bin) other).value());
        }

        /** The order of their UTF-8, in time that the shorter one bounds. */
        private static int compareCodePoints(String one, String other) {
            for (int i = 0; i < Math.min(one.length(), other.length()); i++) {
                if (one.charAt(i) != other.charAt(i)) {
                    return Integer.compare(one.codePointAt(i), other.codePointAt(i));
                }
            }
            return Integer.compare(one.length(), other.length());
        }
    }

    record Str(String value) implements Scalar {
        @Override
        public Type type() {
            return Type.S;
        }

        @Override
        public int size() {
            return value.getBytes(UTF_8).length;
        }
    }

    /** Held without trailing zeros. Throws {@link Refusal.InvalidNumber} past 38 digits, or outside 1e-130 to 1e126. */
    record Num(BigDecimal value) implements Scalar {
        public static final int MAX_DIGITS = 38;
        private static final int MAX_EXPONENT = 125;
        static final int MIN_EXPONENT = -130;

        public Num {
            long exponent = value.signum() == 0 ? 0 : (long) value.precision() - value.scale() - 1;
            if (exponent > MAX_EXPONENT) {
                throw new Refusal.InvalidNumber(Refusal.InvalidNumber.Reason.OVERFLOW);
            }
            if (exponent < MIN_EXPONENT) {
                throw new Refusal.InvalidNumber(Refusal.InvalidNumber.Reason.UNDERFLOW);
            }
            // Rounded first, since stripping takes a division for each zero.
            BigDecimal rounded = value.round(new MathContext(MAX_DIGITS, RoundingMode.DOWN));
            if (rounded.compareTo(value) != 0) {
                throw new Refusal.InvalidNumber(Refusal.InvalidNumber.Reason.PRECISION);
            }
            value = rounded.stripTrailingZeros();
        }

        public static Num of(long value) {
            return new Num(BigDecimal.valueOf(value));
        }

        @Override
        public Type type() {
            return Type.N;
        }

        /** A byte for the exponent, one for each pair of digits counted from the point, and one for a minus. */
        @Override
        public int size() {
            if (value.signum() == 0) {
                return 1;
            }
            int digits = value.precision() + Math.floorMod(value.scale(), 2);
            return 1 + (digits + 1) / 2 + (value.signum() < 0 ? 1 : 0);
        }
    }

    record Bin(Bytes value) implements Scalar {
        @Override
        public Type type() {
            return Type.B;
        }

        @Override
        public int size() {
            return value.length();
        }
    }

    record Bool(boolean value) implements Value {
        @Override
        public Type type() {
            return Type.BOOL;
        }

        @Override
        public int size() {
            return 1;
        }
    }

    record Null() implements Value {
        @Override
        public Type type() {
            return Type.NULL;
        }

        @Override
        public int size() {
            return 1;
        }
    }

    record ListOf(List<Value> values) implements Value {
        public ListOf {
            values = List.copyOf(values);
        }

        @Override
        public Type type() {
            return Type.L;
        }

        @Override
        public int size() {
            return 3 + values.size() + sizeOf(values);
        }
    }

    record MapOf(Map<String, Value> values) implements Value {
        public MapOf {
            values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
        }

        @Override
        public Type type() {
            return Type.M;
        }

        @Override
        public int size() {
            return 3 + values.size() + Item.sizeOf(values);
        }
    }

    /** A set of strings, of numbers or of binaries: never empty, and all of one type. It iterates in their order. */
    record SetOf(Set<Scalar> values) implements Value {
        public SetOf {
            if (values.stream().map(Value::type).distinct().count() != 1) {
                throw new IllegalArgumentException("a set needs at least one member, and all of one type");
            }
            Set<Scalar> sorted = new TreeSet<>(Scalar::compare);
            sorted.addAll(values);
            values = Collections.unmodifiableSet(new LinkedHashSet<>(sorted));
        }

        @Override
        public Type type() {
            return switch (values.iterator().next().type()) {
                case S -> Type.SS;
                case N -> Type.NS;
                default -> Type.BS;
            };
        }

        @Override
        public int size() {
            return sizeOf(values);
        }
    }

    private static int sizeOf(Collection<? extends Value> values) {
        return values.stream().mapToInt(Value::size).sum();
    }
}
