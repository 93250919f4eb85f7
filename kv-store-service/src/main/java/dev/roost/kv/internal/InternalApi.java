package dev.roost.kv.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.common.http.Codecs;
import dev.roost.common.http.Problem;
import dev.roost.common.kv.Kv;
import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Bodies;
import dev.roost.kv.items.BulkReader;
import dev.roost.kv.items.BulkWriter;
import dev.roost.kv.items.Change;
import dev.roost.kv.items.Partition;
import dev.roost.kv.items.Slice;
import dev.roost.kv.tables.Catalog;
import dev.roost.kv.tables.Table;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JacksonException;

/** The calls of {@link Kv}, on internal tables only. */
@RestController
final class InternalApi {
    private static final Table.Scope SCOPE = Table.Scope.INTERNAL;
    private static final MediaType BINARY = MediaType.parseMediaType(Codecs.BINARY_MEDIA_TYPE);

    private final Catalog catalog;
    private final BulkWriter writer;
    private final BulkReader reader;

    InternalApi(Catalog catalog, BulkWriter writer, BulkReader reader) {
        this.catalog = catalog;
        this.writer = writer;
        this.reader = reader;
    }

    @GetMapping(Kv.TABLES)
    ResponseEntity<byte[]> tables(@RequestAttribute Deadline deadline) {
        return reply(new Kv.TableNames(
                catalog.list(SCOPE, deadline).stream().map(Table::name).toList()));
    }

    @PutMapping(Kv.TABLES + "/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void create(@PathVariable String name, HttpServletRequest request, @RequestAttribute Deadline deadline) {
        Table.Storage storage =
                body(request, Kv.TableSpec.class).expiring() ? Table.Storage.EXPIRING : Table.Storage.DURABLE;
        catalog.create(SCOPE, name, Table.WriteMode.LAST_WRITER_WINS, storage, deadline);
    }

    @DeleteMapping(Kv.TABLES + "/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void drop(@PathVariable String name, @RequestAttribute Deadline deadline) {
        catalog.drop(SCOPE, name, deadline);
    }

    @PostMapping(Kv.WRITE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void write(HttpServletRequest request, @RequestAttribute Deadline deadline) {
        Kv.BulkWrite call = body(request, Kv.BulkWrite.class);
        List<Change> first = changes(allPresent(call.writes(), "writes"), deadline);
        List<Change> then = call.then() == null ? List.of() : changes(allPresent(call.then(), "then"), deadline);
        writer.write(first, deadline);
        if (!then.isEmpty()) {
            writer.write(then, deadline);
        }
    }

    private List<Change> changes(List<Kv.Write> writes, Deadline deadline) {
        Function<Kv.Partition, Partition> partitions = partitions(deadline);
        List<Change> changes = new ArrayList<>();
        for (Kv.Write write : writes) {
            allPresent(write.rows(), "rows").forEach(row -> present(row.sort(), "sort"));
            changes.add(new Change(partitions.apply(write.partition()), write.rows()));
        }
        return changes;
    }

    @PostMapping(Kv.QUERY)
    ResponseEntity<byte[]> query(HttpServletRequest request, @RequestAttribute Deadline deadline) {
        Function<Kv.Partition, Partition> partitions = partitions(deadline);
        List<Slice> slices = allPresent(body(request, Kv.BulkQuery.class).queries(), "queries").stream()
                .map(query -> new Slice(
                        partitions.apply(query.partition()),
                        query.from(),
                        query.to(),
                        query.descending(),
                        query.limit()))
                .toList();
        return reply(new Kv.BulkResult(reader.read(slices, deadline)));
    }

    /** Finds the partitions of one request, in which a name stands for one table throughout. */
    private Function<Kv.Partition, Partition> partitions(Deadline deadline) {
        Map<String, Table> tables = new HashMap<>();
        return partition -> {
            String name = present(present(partition, "partition").table(), "table");
            Table table = tables.computeIfAbsent(name, unseen -> catalog.get(SCOPE, unseen, deadline));
            return Partition.of(table, present(partition.key(), "key").getBytes(UTF_8));
        };
    }

    private static <T> T body(HttpServletRequest request, Class<T> type) {
        try {
            return present(Codecs.BINARY.readValue(Bodies.read(request, Kv.MAX_BODY_BYTES), type), "the body");
        } catch (JacksonException e) {
            throw Problem.badRequest("invalid_body", "the body must be a " + type.getSimpleName() + ", as Smile");
        }
    }

    private static <T> List<T> allPresent(@Nullable List<T> values, String field) {
        List<T> list = present(values, field);
        list.forEach(value -> present(value, field));
        return list;
    }

    private static <T> T present(@Nullable T value, String field) {
        if (value == null) {
            throw Problem.badRequest("invalid_body", field + " must not be or hold null");
        }
        return value;
    }

    private static ResponseEntity<byte[]> reply(Object body) {
        return ResponseEntity.ok().contentType(BINARY).body(Codecs.BINARY.writeValueAsBytes(body));
    }
}
