package dev.roost.kv.dynamodb.expressions;

import dev.roost.kv.values.Item;
import dev.roost.kv.values.Value;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A document path: an attribute's name, then any steps into its maps and lists. */
public record Path(List<Step> steps) implements Operand {
    sealed interface Step {}

    record Name(String name) implements Step {}

    record Element(int index) implements Step {}

    public String attribute() {
        return ((Name) steps.get(0)).name();
    }

    boolean isNested() {
        return steps.size() > 1;
    }

    @Override
    public @Nullable Value in(Item item) {
        Value value = item.get(attribute());
        for (Step step : steps.subList(1, steps.size())) {
            if (step instanceof Name key && value instanceof Value.MapOf map) {
                value = map.values().get(key.name());
            } else if (step instanceof Element element
                    && value instanceof Value.ListOf list
                    && element.index() < list.values().size()) {
                value = list.values().get(element.index());
            } else {
                return null;
            }
        }
        return value;
    }

    /** Why the two cannot be in one projection or update, if so: they "overlap" or they "conflict". */
    Optional<String> clashWith(Path other) {
        for (int i = 0; i < Math.min(steps.size(), other.steps.size()); i++) {
            if (!steps.get(i).equals(other.steps.get(i))) {
                boolean alike = steps.get(i) instanceof Name == other.steps.get(i) instanceof Name;
                return alike ? Optional.empty() : Optional.of("conflict");
            }
        }
        return Optional.of("overlap");
    }

    /** Paths that do not clash and agree before {@code depth}, by their step there. List elements come in order. */
    static Map<Step, List<Path>> branches(Collection<Path> paths, int depth) {
        return paths.stream()
                .sorted(Comparator.comparingInt(path -> path.steps.get(depth) instanceof Element at ? at.index() : 0))
                .collect(Collectors.groupingBy(path -> path.steps.get(depth), LinkedHashMap::new, Collectors.toList()));
    }

    /** As DynamoDB's messages spell it. */
    @Override
    public String toString() {
        return steps.stream()
                .map(step -> step instanceof Name key ? key.name() : "[" + ((Element) step).index() + "]")
                .toList()
                .toString();
    }
}
