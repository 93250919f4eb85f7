package dev.roost.fanout.ledger;

import dev.roost.common.feed.Head;
import java.util.List;

/**
 * What one transaction added to the change log.
 *
 * @param entries one, or none if it changed nothing
 * @param head covers it, and all before it
 */
public record Commit(Head before, List<ChangeLog.Stored> entries, Head head) {}
