package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.Containers;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code jvm.collections}. It shows where a collection is and how large, and nothing of its data.
 */
final class CollectionsTable {
  /** Frameworks hold thousands of small ones, which would bury the application's. */
  private static final int SMALLEST_OF_A_LIBRARY = 1000;

  private static final int ROW_BYTES = 200;

  private CollectionsTable() {}

  private record Row(String path, String className, @Nullable Long size, @Nullable Long nested) {}

  static NodeTable create(Host host) {
    TableLayout layout =
        new BuiltIn<>(Row.class)
            .column("path", String.class, Row::path, "The class and the fields that lead to it")
            .column("class_name", String.class, Row::className, "Its class")
            .column(
                "size",
                Long.class,
                Row::size,
                "Its elements; NULL if only its own code could count them")
            .column(
                "nested_size",
                Long.class,
                Row::nested,
                "The elements of the collections directly within it; NULL if unknown, as when it has more than 1,000 itself")
            .layout(
                JvmTables.SCHEMA,
                "collections",
                "The maps, collections, queues and caches that each application holds");
    return ReadingTable.lazily(layout, scan -> read(host, scan));
  }

  private static List<Row> read(Host host, ReadingTable.Scan scan) {
    ScanContext context = scan.context;
    List<Row> rows = new ArrayList<>();
    Reach reach = JvmTables.reachFor("Collections", host, context);
    if (reach == null) {
      return rows;
    }
    MemoryBudget.Reservation memory = scan.reserve("A list of collections");
    Containers containers = reach.containers();
    reach.walk(
        context,
        found -> {
          Object object = found.object();
          if (!containers.isContainer(object)) {
            return;
          }
          Long size = containers.size(object);
          Long nested =
              size != null && size <= Reach.SAMPLE ? nestedSize(object, containers) : null;
          boolean large =
              Stream.of(size, nested).anyMatch(n -> n != null && n >= SMALLEST_OF_A_LIBRARY);
          String path = found.isOwn() || large ? found.path() : null;
          if (path != null) {
            memory.resize((rows.size() + 1L) * ROW_BYTES);
            rows.add(new Row(path, object.getClass().getName(), size, nested));
          }
        });
    return rows;
  }

  private static @Nullable Long nestedSize(Object outer, Containers containers) {
    if (!containers.hasElements(containers.unwrap(outer))) {
      return null;
    }
    long[] sum = {0};
    containers.elements(
        outer,
        2 * Reach.SAMPLE,
        inner -> sum[0] += Objects.requireNonNullElse(containers.size(inner), 0L));
    return sum[0];
  }
}
