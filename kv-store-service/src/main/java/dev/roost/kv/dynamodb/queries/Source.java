package dev.roost.kv.dynamodb.queries;

import static dev.roost.kv.dynamodb.wire.DynamoError.invalid;
import static dev.roost.kv.dynamodb.wire.DynamoError.validation;

import dev.roost.kv.dynamodb.expressions.Path;
import dev.roost.kv.dynamodb.items.Keys;
import dev.roost.kv.dynamodb.items.Lookup;
import dev.roost.kv.dynamodb.wire.Input;
import dev.roost.kv.reads.Paging;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.tables.KeySchema;
import dev.roost.kv.values.Item;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a selection reads: a table, or one of its indexes. */
record Source(ItemTable table, @Nullable Index index) {
    static final String BAD_START = "The provided starting key is invalid";

    private static final int PAGE_BYTES = 1 << 20;

    static Source of(ItemTable table, Input request) {
        if (!request.has(Selection.INDEX)) {
            return new Source(table, null);
        }
        String name = request.text(Selection.INDEX);
        Index index = table.definition()
                .index(name)
                .orElseThrow(() -> validation("The table does not have the specified index: " + name));
        if (!index.local() && Lookup.isStrong(request)) {
            throw validation("Consistent reads are not supported on global secondary indexes");
        }
        if (index.backfilling()) {
            throw validation("Cannot read from backfilling global secondary index: " + name);
        }
        return new Source(table, index);
    }

    KeySchema keys() {
        return index == null ? table.keys() : index.keys();
    }

    @Nullable
    String indexName() {
        return index == null ? null : index.name();
    }

    /** The attributes of these paths that the source does not hold. */
    List<String> lacking(List<Path> paths) {
        if (index == null || index.projection() == Index.Projection.ALL) {
            return List.of();
        }
        Set<String> held = new HashSet<>(index.included());
        held.addAll(table.keyNames(index));
        return paths.stream()
                .map(Path::attribute)
                .filter(name -> !held.contains(name))
                .distinct()
                .toList();
    }

    boolean hasOtherNames(Item key) {
        return !key.attributes().keySet().equals(table.keyNames(index));
    }

    Paging paging(Selection selection) {
        Item start = selection.start();
        if (start != null) {
            if (hasOtherNames(start) || !Keys.haveTypes(table.keys(), start) || !Keys.haveTypes(keys(), start)) {
                throw validation(BAD_START + ": " + Keys.MISMATCH);
            }
            table.keys().check(start, null);
            keys().check(start, indexName());
        }
        selection.expressions().checkKeysAreScalars(table.definition());
        int limit = (int) Math.min(selection.request().number("Limit", Integer.MAX_VALUE), Integer.MAX_VALUE);
        return new Paging(
                index, needsWholeItems(selection), Lookup.isStrong(selection.request()), start, limit, PAGE_BYTES);
    }

    /** A local index fetches what it lacks from the table. A global one cannot. */
    private boolean needsWholeItems(Selection selection) {
        if (index == null || index.projection() == Index.Projection.ALL) {
            return false;
        }
        boolean all = selection.select().equals(Selection.ALL);
        List<String> lacking = lacking(selection.expressions().projection().paths());
        if (index.local()) {
            return all || !lacking.isEmpty();
        }
        if (all) {
            throw invalid("Select type ALL_ATTRIBUTES is not supported for global secondary index " + index.name()
                    + " because its projection type is not ALL");
        }
        if (!lacking.isEmpty()) {
            throw invalid("Global secondary index " + index.name() + " does not project " + lacking);
        }
        return false;
    }
}
