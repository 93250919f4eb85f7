package dev.roost.kv.indexes;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.roost.kv.items.Row;
import dev.roost.kv.items.Spot;
import dev.roost.kv.states.Address;
import dev.roost.kv.tables.ItemTable;
import dev.roost.kv.values.Bytes;

/** Where an item may be. It is written before the item and removed after it, so a reader checks it against the item. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
public record Pointer(Bytes partition, Bytes sort) {
    public static Bytes to(Address item) {
        return Bytes.encode(new Pointer(item.partition(), item.sort()));
    }

    /** Where the pointer that a row holds leads. */
    public static Spot follow(ItemTable table, Row row) {
        Pointer pointer = row.value().decode(Pointer.class);
        return Address.shelf(table, pointer.partition).at(pointer.sort);
    }
}
