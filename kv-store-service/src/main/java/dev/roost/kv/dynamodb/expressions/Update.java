package dev.roost.kv.dynamodb.expressions;

import static dev.roost.kv.dynamodb.wire.DynamoError.validation;
import static java.util.Objects.requireNonNull;

import dev.roost.kv.dynamodb.wire.Attributes;
import dev.roost.kv.dynamodb.wire.DynamoError;
import dev.roost.kv.refusals.Refusal;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An update expression. Every operand and every list index refers to the item as it was before. */
public final class Update {
    static final Update NONE = new Update(List.of());

    private final List<Edit> edits;

    enum Verb {
        SET,
        REMOVE,
        ADD,
        DELETE
    }

    record Edit(Verb verb, Path target, Operand operand) {}

    Update(List<Edit> edits) {
        this.edits = List.copyOf(edits);
    }

    /** What it changes. */
    public List<Path> paths() {
        return edits.stream().map(Edit::target).toList();
    }

    /** What it changes, but for what it removes, whose place in a list another element may take. */
    public List<Path> writtenPaths() {
        return edits.stream()
                .filter(edit -> edit.verb() != Verb.REMOVE)
                .map(Edit::target)
                .toList();
    }

    /** Throws {@link DynamoError} or a {@link Refusal}. */
    public Item apply(Item before) {
        Map<Path, Optional<Value>> results = new LinkedHashMap<>();
        int size = 0;
        for (Edit edit : edits) {
            Value result = result(edit, before);
            if (result != null) {
                size += result.size();
                Item.checkSize(size);
                if (edit.target().steps().size() - 1 + depth(result) > Attributes.MAX_DEPTH) {
                    throw Attributes.tooDeep();
                }
            }
            results.put(edit.target(), Optional.ofNullable(result));
        }
        return new Item(rewriteMap(before.attributes(), paths(), 0, results));
    }

    static <T extends Value> T expect(Class<T> type, @Nullable Value value) {
        if (value == null) {
            throw validation("The provided expression refers to an attribute that does not exist in the item");
        }
        if (!type.isInstance(value)) {
            throw wrongType();
        }
        return type.cast(value);
    }

    /** What is to be at the edit's target; null for nothing. */
    private static @Nullable Value result(Edit edit, Item before) {
        Value operand = expect(Value.class, edit.operand().in(before));
        Value current = edit.target().in(before);
        return switch (edit.verb()) {
            case SET -> operand;
            case REMOVE -> null;
            case ADD -> current == null ? operand : combine(current, operand, true);
            case DELETE -> current == null ? null : combine(current, operand, false);
        };
    }

    private static @Nullable Value combine(Value current, Value operand, boolean adding) {
        if (current.type() != operand.type()) {
            throw wrongType();
        }
        if (current instanceof Value.Num number) {
            return new Value.Num(number.value().add(((Value.Num) operand).value()));
        }
        Set<Value.Scalar> members = new TreeSet<>(Value.Scalar::compare);
        members.addAll(((Value.SetOf) current).values());
        ((Value.SetOf) operand).values().forEach(adding ? members::add : members::remove);
        return members.isEmpty() ? null : new Value.SetOf(members);
    }

    /** {@code paths} all lead to {@code current} in their first {@code depth} steps. */
    private static Optional<Value> rewrite(
            @Nullable Value current, List<Path> paths, int depth, Map<Path, Optional<Value>> results) {
        List<Path.Step> steps = paths.get(0).steps();
        if (steps.size() == depth) {
            return requireNonNull(results.get(paths.get(0)));
        }
        if (steps.get(depth) instanceof Path.Name && current instanceof Value.MapOf map) {
            return Optional.of(new Value.MapOf(rewriteMap(map.values(), paths, depth, results)));
        }
        if (steps.get(depth) instanceof Path.Element && current instanceof Value.ListOf list) {
            return Optional.of(new Value.ListOf(rewriteList(list.values(), paths, depth, results)));
        }
        throw validation("The document path provided in the update expression is invalid for update");
    }

    private static Map<String, Value> rewriteMap(
            Map<String, Value> old, List<Path> paths, int depth, Map<Path, Optional<Value>> results) {
        Map<String, Value> map = new LinkedHashMap<>(old);
        Path.branches(paths, depth).forEach((step, branch) -> {
            String name = ((Path.Name) step).name();
            rewrite(old.get(name), branch, depth + 1, results)
                    .ifPresentOrElse(value -> map.put(name, value), () -> map.remove(name));
        });
        return map;
    }

    /** What is set past the end is appended, in the order of the indexes. */
    private static List<Value> rewriteList(
            List<Value> old, List<Path> paths, int depth, Map<Path, Optional<Value>> results) {
        List<Value> list = new ArrayList<>();
        int copied = 0;
        for (Map.Entry<Path.Step, List<Path>> branch :
                Path.branches(paths, depth).entrySet()) {
            int index = Math.min(((Path.Element) branch.getKey()).index(), old.size());
            list.addAll(old.subList(copied, index));
            rewrite(index < old.size() ? old.get(index) : null, branch.getValue(), depth + 1, results)
                    .ifPresent(list::add);
            copied = Math.min(index + 1, old.size());
        }
        list.addAll(old.subList(copied, old.size()));
        return list;
    }

    private static int depth(Value value) {
        Collection<Value> children = value instanceof Value.ListOf list
                ? list.values()
                : value instanceof Value.MapOf map ? map.values().values() : List.of();
        return 1 + children.stream().mapToInt(Update::depth).max().orElse(0);
    }

    private static DynamoError wrongType() {
        return validation("An operand in the update expression has an incorrect data type");
    }
}
