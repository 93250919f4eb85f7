package dev.roost.kv.tables;

import dev.roost.kv.refusals.Refusal;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A table of the public fronts, as the catalog has it.
 *
 * @param streams oldest first: those that were closed in the last 24 hours, then the open one
 * @param backfill names the walk over its items that a new index or time to live still needs
 */
public record ItemTable(
        String name,
        UUID id,
        Instant createdAt,
        Definition definition,
        List<ChangeStream> streams,
        @Nullable UUID backfill) {
    public KeySchema keys() {
        return definition.keys();
    }

    /** The attributes that place an item in the table, or in that index of it. */
    public Set<String> keyNames(@Nullable Index index) {
        Set<String> names = new HashSet<>(keys().names());
        if (index != null) {
            names.addAll(index.keys().names());
        }
        return names;
    }

    public ItemTable with(Definition changed, @Nullable UUID nextBackfill) {
        return new ItemTable(name, id, createdAt, changed, streams, nextBackfill);
    }

    public boolean isLinearizable() {
        return definition.mode() == Table.WriteMode.LINEARIZABLE;
    }

    /** Throws {@link Refusal.WrongWriteMode} if {@code what} is asked of a {@code last_writer_wins} table. */
    public void requireLinearizable(String what) {
        if (!isLinearizable()) {
            throw new Refusal.WrongWriteMode(name, what);
        }
    }

    /** Whether it has an index or a time to live that it did not have as {@code earlier}. */
    public boolean derivesMoreThan(ItemTable earlier) {
        String ttl = definition.ttlAttribute();
        return !earlier.definition.indexIds().containsAll(definition.indexIds())
                || (ttl != null && !ttl.equals(earlier.definition.ttlAttribute()));
    }

    public Optional<ChangeStream> openStream() {
        return streams.stream().filter(stream -> stream.closedAt() == null).findFirst();
    }
}
