package dev.roost.kv.tables;

import dev.roost.kv.refusals.Refusal;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.Stored;
import dev.roost.kv.values.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What can be chosen about a table of items. Its keys and its write mode never change.
 *
 * @param throughput null on demand
 * @param stream what its change stream records; null for no stream
 * @param ttlAttribute the attribute whose number, in seconds since 1970, says when an item expires
 * @param notes whatever else a front has to remember of the table; the core does not read them
 */
public record Definition(
        KeySchema keys,
        Table.WriteMode mode,
        List<Index> indexes,
        @Nullable Throughput throughput,
        ChangeStream.@Nullable View stream,
        @Nullable String ttlAttribute,
        Map<String, String> tags,
        Map<String, String> notes) {
    /** The one note that both fronts heed. */
    public static final String DELETION_PROTECTION = "deletion_protection";

    /** A number further back than this is taken for a mistake, as DynamoDB takes it, and its item is kept. */
    private static final Duration OLDEST_EXPIRY = Duration.ofDays(5 * 365);

    private static final Instant LAST_EXPIRY = Instant.parse("2200-01-01T00:00:00Z");

    /** On demand, and with nothing else. */
    public static Definition of(KeySchema keys, Table.WriteMode mode) {
        return new Definition(keys, mode, List.of(), null, null, null, Map.of(), Map.of());
    }

    public Definition withIndexes(List<Index> changed) {
        return new Definition(keys, mode, changed, throughput, stream, ttlAttribute, tags, notes);
    }

    public Definition withThroughput(@Nullable Throughput changed) {
        return new Definition(keys, mode, indexes, changed, stream, ttlAttribute, tags, notes);
    }

    public Definition withStream(ChangeStream.@Nullable View changed) {
        return new Definition(keys, mode, indexes, throughput, changed, ttlAttribute, tags, notes);
    }

    public Definition withTtlAttribute(@Nullable String changed) {
        return new Definition(keys, mode, indexes, throughput, stream, changed, tags, notes);
    }

    public Definition withTags(Map<String, String> changed) {
        return new Definition(keys, mode, indexes, throughput, stream, ttlAttribute, changed, notes);
    }

    public Definition withNotes(Map<String, String> changed) {
        return new Definition(keys, mode, indexes, throughput, stream, ttlAttribute, tags, changed);
    }

    public Optional<Index> index(String name) {
        return indexes.stream().filter(index -> index.name().equals(name)).findFirst();
    }

    public boolean protectedFromDeletion() {
        return Boolean.parseBoolean(notes.get(DELETION_PROTECTION));
    }

    public Set<UUID> indexIds() {
        return indexes.stream().map(Index::id).collect(Collectors.toUnmodifiableSet());
    }

    /** When the item is to be removed: by its own time to live or by the attribute, whichever is first. */
    public Optional<Instant> expiryOf(Stored stored, Instant now) {
        Stream<Instant> byAttribute = Stream.empty();
        if (ttlAttribute != null && stored.item().get(ttlAttribute) instanceof Value.Num number) {
            double seconds = number.value().doubleValue();
            if (seconds > now.minus(OLDEST_EXPIRY).getEpochSecond() && seconds < LAST_EXPIRY.getEpochSecond()) {
                byAttribute = Stream.of(Instant.ofEpochSecond((long) seconds));
            }
        }
        return Stream.concat(byAttribute, Stream.ofNullable(stored.expiresAt())).min(Comparator.naturalOrder());
    }

    public boolean hasExpired(Stored stored, Instant now) {
        return expiryOf(stored, now).filter(expiry -> !expiry.isAfter(now)).isPresent();
    }

    /** Throws {@link Refusal.InvalidKey} or {@link Refusal.ItemTooLarge} unless the table can hold the item. */
    public void check(Item item) {
        check(item, null);
    }

    /** A value from before an index was added need not fit that index, for as long as writes leave it as it is. */
    public void check(Item item, @Nullable Item before) {
        keys.check(item, null);
        for (Index index : indexes) {
            List<String> changed = index.keys().names().stream()
                    .filter(name -> before == null || !Objects.equals(before.get(name), item.get(name)))
                    .toList();
            index.keys().check(item.only(changed), index.name());
        }
        Item.checkSize(item.size());
    }
}
