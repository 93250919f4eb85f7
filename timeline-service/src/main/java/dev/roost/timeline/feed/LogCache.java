package dev.roost.timeline.feed;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.roost.common.retry.Deadline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/**
 * A bounded cache that the change log keeps right. A fill is registered before it reads, and is thrown away if the log
 * touches its key meanwhile. It may see rows of entries not yet applied; applying those later leads to the same value.
 */
final class LogCache<K, V> {
    private final AsyncCache<K, V> cache;

    /** Takes at most {@code heapShare} of the heap, by the estimate {@code bytes}. */
    LogCache(double heapShare, ToIntFunction<V> bytes) {
        cache = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight((long) (heapShare * (double) Runtime.getRuntime().maxMemory()))
                .<K, V>weigher((key, value) -> bytes.applyAsInt(value))
                .buildAsync();
    }

    /** {@code fill} reads the missing keys on this thread, and gives their values in the same order. */
    Map<K, V> getAll(Collection<K> keys, Function<List<K>, List<V>> fill, Deadline deadline) {
        Map<K, V> found = new HashMap<>(2 * keys.size());
        List<K> wanted = new ArrayList<>();
        for (K key : keys) {
            V value = cache.synchronous().getIfPresent(key);
            if (value == null) {
                wanted.add(key);
            } else {
                found.put(key, value);
            }
        }
        if (!wanted.isEmpty()) {
            found.putAll(fillAll(wanted, fill, deadline));
        }
        return found;
    }

    private Map<K, V> fillAll(List<K> keys, Function<List<K>, List<V>> fill, Deadline deadline) {
        MustWait.unlessThreadMay();
        CompletableFuture<Map<K, V>> all = cache.getAll(keys, (missing, executor) -> {
            List<K> ordered = List.copyOf(missing);
            List<V> values = fill.apply(ordered);
            Map<K, V> filled = new HashMap<>();
            for (int i = 0; i < ordered.size(); i++) {
                filled.put(ordered.get(i), values.get(i));
            }
            return CompletableFuture.completedFuture(filled);
        });
        return deadline.await(all, "the KV store");
    }

    V get(K key, Supplier<V> fill, Deadline deadline) {
        return requireNonNull(
                getAll(List.of(key), missing -> List.of(fill.get()), deadline).get(key));
    }

    Optional<V> peek(K key) {
        return Optional.ofNullable(cache.synchronous().getIfPresent(key));
    }

    void put(K key, V value) {
        cache.put(key, CompletableFuture.completedFuture(value));
    }

    void update(K key, UnaryOperator<V> change) {
        cache.asMap().computeIfPresent(key, (same, value) -> value.isDone() ? value.thenApply(change) : null);
    }

    void forget(K key) {
        cache.synchronous().invalidate(key);
    }

    void forgetAll() {
        cache.synchronous().invalidateAll();
    }
}
