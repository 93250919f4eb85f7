package dev.roost.fanout.rebuild;

import dev.roost.common.feed.FeedTables;
import dev.roost.common.feed.HeadTable;
import dev.roost.common.kv.KvClient;
import dev.roost.common.retry.Deadline;
import dev.roost.fanout.cleaning.Sweep;
import dev.roost.fanout.ledger.LedgerClock;
import dev.roost.fanout.sql.Database;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Drops the tables of generations that nothing reads or fills any more. */
@Component
final class OldGenerations implements Sweep {
    private final KvClient kv;
    private final HeadTable heads;
    private final Rebuilds rebuilds;
    private final Database database;

    /** For each table that the head has left, when the last request that may be reading it has ended. */
    private final Map<String, Deadline> retired = new HashMap<>();

    OldGenerations(KvClient kv, HeadTable heads, Rebuilds rebuilds, Database database) {
        this.kv = kv;
        this.heads = heads;
        this.rebuilds = rebuilds;
        this.database = database;
    }

    /** Reads in the order in which a generation comes into use, so one that is moving on is not missed. */
    @Override
    public boolean sweep() {
        Deadline deadline = database.deadline();
        Set<String> unused = kv.tables(deadline).stream()
                .filter(FeedTables::includes)
                .collect(Collectors.toCollection(HashSet::new));
        rebuilds.latest(deadline).filter(Rebuild::isRunning).ifPresent(rebuild -> keep(unused, rebuild.generation()));
        String current = database.read(deadline, LedgerClock::peek).get().generation();
        keep(unused, current);
        retired.keySet().retainAll(unused);
        if (!unused.isEmpty()) {
            HeadTable.State state = heads.read(deadline);
            if (state.head() != null
                    && state.halt() == null
                    && state.head().generation().equals(current)) {
                unused.stream()
                        .filter(name -> retired.computeIfAbsent(name, first -> database.deadline())
                                .hasPassed())
                        .forEach(name -> kv.dropTable(name, database.deadline()));
            }
        }
        return false;
    }

    private static void keep(Set<String> unused, String generation) {
        new FeedTables(generation).names().forEach(unused::remove);
    }
}
