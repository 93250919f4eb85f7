package dev.roost.common.feed;

import dev.roost.common.http.Problem;
import dev.roost.common.kv.Kv;
import dev.roost.common.kv.KvClient;
import dev.roost.common.kv.Writes;
import dev.roost.common.retry.Deadline;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one place that readers start from, whatever the generation.
 *
 * <pre>
 * table      partition  sort key  value
 * feed-head  head       head      {@link Head}
 * feed-head  head       halt      {@link Halt}
 * </pre>
 */
public final class HeadTable {
    public static final String NAME = "feed-head";

    private static final Kv.Partition PARTITION = new Kv.Partition(NAME, "head");
    private static final Slot HEAD = new Slot(PARTITION, "head");
    private static final Slot HALT = new Slot(PARTITION, "halt");

    private final KvClient kv;

    /** A publisher's finding that a generation no longer matches the ledger. The next generation is free of it. */
    public record Halt(String generation, String reason) {}

    /** {@code halt} is set only if it bears on this head, or on its absence. */
    public record State(@Nullable Head head, @Nullable Halt halt) {}

    public HeadTable(KvClient kv) {
        this.kv = kv;
    }

    public void create(Deadline deadline) {
        kv.createTable(NAME, new Kv.TableSpec(false), deadline);
    }

    public State read(Deadline deadline) {
        List<Kv.Item> rows = rows(deadline);
        Head head = HEAD.in(rows, Head.class).orElse(null);
        Halt halt = HALT.in(rows, Halt.class).orElse(null);
        boolean outlived = head != null && halt != null && !halt.generation().equals(head.generation());
        return new State(head, outlived ? null : halt);
    }

    private List<Kv.Item> rows(Deadline deadline) {
        try {
            return kv.query(List.of(HEAD.queryWith(HALT)), deadline).get(0);
        } catch (Problem problem) {
            if (problem.code().equals(Kv.TABLE_NOT_FOUND)) {
                return List.of();
            }
            throw problem;
        }
    }

    /** Moves the head once {@code rows} are durable. */
    public void write(Writes rows, Head head, Duration timePerCall) {
        kv.write(rows, row(HEAD, head, head.writeTime()), timePerCall);
    }

    public void write(Head head, Duration time) {
        kv.write(row(HEAD, head, head.writeTime()), time);
    }

    public void write(Halt halt, long writeTime, Duration time) {
        kv.write(row(HALT, halt, writeTime), time);
    }

    private static Writes row(Slot slot, Object value, long writeTime) {
        Writes writes = new Writes();
        slot.set(writes, value, writeTime);
        return writes;
    }
}
