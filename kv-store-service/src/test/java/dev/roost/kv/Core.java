package dev.roost.kv;

import static dev.roost.kv.RunningStore.soon;
import static dev.roost.kv.SharedStore.bean;

import dev.roost.kv.cassandra.Parallel;
import dev.roost.kv.lifecycle.Tables;
import dev.roost.kv.reads.Page;
import dev.roost.kv.reads.Paging;
import dev.roost.kv.reads.Reads;
import dev.roost.kv.reads.SortRange;
import dev.roost.kv.tables.Definition;
import dev.roost.kv.tables.Index;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.tables.KeySchema;
import dev.roost.kv.tables.Table;
import dev.roost.kv.transactions.Transactions;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.Stored;
import dev.roost.kv.values.Value;
import dev.roost.kv.writes.Operation;
import dev.roost.kv.writes.Outcome;
import dev.roost.kv.writes.Returning;
import dev.roost.kv.writes.Write;
import dev.roost.kv.writes.Writes;
import dev.roost.kv.writes.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The core of the shared store, in a test's words. Tables have the string key {@code pk} and the number key {@code sk}. */
public final class Core {
    public static final KeySchema KEYS = keys("pk", "sk");
    public static final Definition PLAIN = Definition.of(KEYS, Table.WriteMode.LINEARIZABLE);
    public static final int MEGABYTE = 1 << 20;

    private Core() {}

    public static KeySchema keys(String partition, String sort) {
        return new KeySchema(
                new KeySchema.Attribute(partition, Value.Type.S), new KeySchema.Attribute(sort, Value.Type.N));
    }

    public static Index globalBy(String partition, String sort, Index.Projection projection, String... included) {
        return Index.global("global-" + projection, keys(partition, sort), projection, List.of(included));
    }

    public static ItemTable create(Definition definition) {
        return bean(Tables.class).create("t-" + UUID.randomUUID(), definition, operation(), soon());
    }

    public static ItemTable update(ItemTable table, UnaryOperator<Definition> change) {
        return bean(Tables.class).update(table.name(), now -> change.apply(now.definition()), operation(), soon());
    }

    public static ItemTable describe(ItemTable table) {
        return bean(Tables.class).describe(table.name(), soon());
    }

    public static Operation operation() {
        return Operation.of(UUID.randomUUID().toString(), new byte[0]);
    }

    /** {@code more} are names and values in turn: strings, whole numbers or {@link Value}s. */
    public static Item item(String pk, long sk, Object... more) {
        Item item = new Item(Map.of("pk", value(pk), "sk", value(sk)));
        for (int i = 0; i < more.length; i += 2) {
            item = item.with((String) more[i], more[i + 1] instanceof Value given ? given : value(more[i + 1]));
        }
        return item;
    }

    public static Value.Scalar value(Object plain) {
        return plain instanceof Number number ? Value.Num.of(number.longValue()) : new Value.Str((String) plain);
    }

    public static long number(Item item, String name) {
        return item == null ? 0 : ((Value.Num) item.get(name)).value().longValueExact();
    }

    public static Write putting(ItemTable table, Item item) {
        return Write.blind(table, item, new Outcome.Put(item));
    }

    /** Adds to the attribute {@code n}. */
    public static Write adding(ItemTable table, Item key, long amount) {
        return Write.of(
                table,
                key,
                current -> new Outcome.Put(key.with("n", value(number(Stored.itemOf(current), "n") + amount))));
    }

    public static Written write(Write write) {
        return bean(Writes.class).write(write, Returning.NOTHING, operation(), soon());
    }

    public static Written put(ItemTable table, Item item) {
        return write(putting(table, item));
    }

    public static void putAll(ItemTable table, List<Item> items) {
        bean(Parallel.class).forEach(items, item -> put(table, item));
    }

    public static void delete(ItemTable table, Item key) {
        write(Write.blind(table, key, new Outcome.Delete()));
    }

    public static Item get(ItemTable table, Item key) {
        return Stored.itemOf(bean(Reads.class).get(table, key, true, soon()).stored());
    }

    public static List<Item> query(ItemTable table, Index index, String partition) {
        return all(
                index,
                7,
                paging -> bean(Reads.class).query(table, value(partition), SortRange.ALL, false, paging, soon()));
    }

    public static List<Item> scan(ItemTable table, Index index) {
        return all(index, 100, paging -> bean(Reads.class).scan(table, 0, 1, paging, soon()));
    }

    /** The items of all pages. */
    public static List<Item> all(Index index, int limit, Function<Paging, Page> read) {
        List<Item> items = new ArrayList<>();
        Item after = null;
        do {
            Page page = read.apply(new Paging(index, false, true, after, limit, MEGABYTE));
            page.items().forEach(stored -> items.add(stored.item()));
            after = page.last();
        } while (after != null);
        return items;
    }

    /** A seeded mix of puts, updates, deletes and transactions on twelve items, from four threads. */
    public static void churn(ItemTable table, long seed, int writesEach) {
        bean(Parallel.class).forEach(List.of(0, 1, 2, 3), thread -> {
            Random random = new Random(seed * 4 + thread);
            for (int i = 0; i < writesEach; i++) {
                if (random.nextInt(8) == 0) {
                    bean(Transactions.class)
                            .write(
                                    List.of(randomWrite(table, "a", random), randomWrite(table, "b", random)),
                                    operation(),
                                    soon());
                } else {
                    write(randomWrite(table, random.nextBoolean() ? "a" : random.nextBoolean() ? "b" : "c", random));
                }
            }
        });
    }

    private static Write randomWrite(ItemTable table, String pk, Random random) {
        Item key = item(pk, random.nextInt(4));
        Value group = value("g" + random.nextInt(2));
        Value rank = value(random.nextInt(5) - 2);
        Value note = value("note " + random.nextInt(3));
        return switch (random.nextInt(6)) {
            case 0 -> Write.blind(table, key, new Outcome.Delete());
            case 1 -> putting(table, key.with("group", group));
            case 2 ->
                Write.of(
                        table,
                        key,
                        current -> new Outcome.Put((current == null ? key : current.item()).with("note", note)));
            default ->
                putting(
                        table,
                        key.with("group", group)
                                .with("rank", rank)
                                .with("note", note)
                                .with("other", note));
        };
    }
}
