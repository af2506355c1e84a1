package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one row of {@code jvm.os}, which reads only the files that its columns need. */
final class OsTable {
  private final Path root;
  private final Path self;
  private final ScanContext context;
  private @Nullable Cgroup cgroup;

  private OsTable(Path root, ScanContext context) {
    this.root = root;
    this.context = context;
    self = root.resolve("proc/self");
  }

  /** The root is that of the file system. */
  static NodeTable create(Path root) {
    TableLayout layout =
        new BuiltIn<>(OsTable.class)
            .column("rss_bytes", Long.class, OsTable::resident, "The process's resident memory")
            .column(
                "open_files",
                Long.class,
                os -> os.descriptors(any -> true),
                "Its open descriptors, sockets included")
            .column(
                "max_files",
                Long.class,
                os -> Cgroup.figure(os.self.resolve("limits"), "Max open files"),
                "The most that it may open; NULL if there is no limit")
            .column(
                "sockets",
                Long.class,
                os -> os.descriptors(OsTable::isSocket),
                "Those that are sockets")
            .column(
                "direct_bytes", Long.class, os -> directBytes(), "The memory of its direct buffers")
            .column(
                "memory_limit_bytes",
                Long.class,
                os -> os.cgroup().memoryLimit(),
                "Its container's limit of memory; NULL if there is none")
            .column(
                "cpu_limit",
                Double.class,
                os -> os.cgroup().cpuLimit(),
                "Its container's quota in processors; NULL if there is none")
            .column(
                "throttled_ms",
                Long.class,
                os -> os.cgroup().throttledMillis(),
                "How long that quota has held the container back in all; NULL if there is none")
            .layout(JvmTables.SCHEMA, "os", "What the operating system knows of each JVM");
    return ObjectTable.reading(
        layout,
        (columns, context) -> {
          OsTable row = new OsTable(root, context);
          if (!Files.isDirectory(row.self) && !Set.of("direct_bytes").containsAll(columns)) {
            context.warn(
                "jvm.os needs Linux's /proc, and has only direct_bytes without it; see the MBean java.lang:type=OperatingSystem.");
          }
          return List.of(row);
        });
  }

  private Cgroup cgroup() {
    if (cgroup == null) {
      cgroup = new Cgroup(root);
    }
    return cgroup;
  }

  private @Nullable Long resident() {
    Long kilobytes = Cgroup.figure(self.resolve("status"), "VmRSS:");
    return kilobytes == null ? null : kilobytes * 1024;
  }

  private @Nullable Long descriptors(Predicate<Path> condition) {
    long count = 0;
    try (DirectoryStream<Path> all = Files.newDirectoryStream(self.resolve("fd"))) {
      for (Path descriptor : all) {
        context.cancellation().check();
        context.advance();
        count += condition.test(descriptor) ? 1 : 0;
      }
      return count;
    } catch (IOException | DirectoryIteratorException e) {
      if (Files.isDirectory(self)) {
        context.warn(
            "The process cannot list its descriptors, which may mean that it has none left; see ls /proc/PID/fd.");
      }
      return null;
    }
  }

  private static boolean isSocket(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString().startsWith("socket:");
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  private static long directBytes() {
    return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
        .filter(pool -> pool.getName().equals("direct"))
        .mapToLong(BufferPoolMXBean::getMemoryUsed)
        .sum();
  }
}
