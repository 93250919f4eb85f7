package dev.roost.fanout.erasure;

import dev.roost.common.feed.FeedTables;
import dev.roost.common.kv.KvClient;
import dev.roost.fanout.export.Exports;
import dev.roost.fanout.imports.Imports;
import dev.roost.fanout.ledger.ChangeLog;
import dev.roost.fanout.ledger.LedgerClock;
import dev.roost.fanout.sql.Database;
import java.util.List;
import org.springframework.stereotype.Component;

/** The places beside the ledger's tables and the current feed where a user's text can be for a while. */
@Component
record Copies(Database database, Imports imports, Exports exports, KvClient kv) {
    /** Clears what can be, and returns whether all is gone. The rest goes by itself. */
    boolean areGone(Erasure erasure) {
        return !exports.anyFrom(erasure.time())
                && logIsPast(erasure.entry())
                && feedHasOneGeneration()
                && imports.forget(erasure.user(), erasure.time());
    }

    /** An entry stays until it is published, and any rebuild has replayed it. */
    private boolean logIsPast(long entry) {
        ChangeLog.trim(database);
        return database.read(database.deadline(), reads -> ChangeLog.writeTimeOf(reads, entry))
                .isEmpty();
    }

    /** A generation that was retired in the meantime has not had the deletes, nor has one that is being filled. */
    private boolean feedHasOneGeneration() {
        List<String> tables = kv.tables(database.deadline());
        String current =
                database.read(database.deadline(), LedgerClock::peek).get().generation();
        return tables.stream().filter(FeedTables::includes).allMatch(new FeedTables(current).names()::contains);
    }
}
