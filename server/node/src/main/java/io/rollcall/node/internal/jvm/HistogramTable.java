package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.TableLayout;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.MBeanServer;

/** {@code jvm.class_histogram}. A server asks for it only on nodes that a statement names. */
final class HistogramTable {
  /** A rank, instances, bytes, the class, and perhaps its module. */
  private static final Pattern LINE = Pattern.compile("\\s*\\d+:\\s+(\\d+)\\s+(\\d+)\\s+(\\S+).*");

  private static final Pattern ARRAY = Pattern.compile("(\\[+)(?:L(.+);|([ZBCSIJFD]))");
  private static final Map<String, String> PRIMITIVES =
      Map.of(
          "Z", "boolean", "B", "byte", "C", "char", "S", "short", "I", "int", "J", "long", "F",
          "float", "D", "double");

  /** The JVM's report takes about this much for each class, and is copied once on its way. */
  private static final int REPORT_BYTES_PER_CLASS = 200;

  private HistogramTable() {}

  private record Row(String className, long instances, long bytes) {}

  static NodeTable create(Host host) {
    TableLayout layout =
        new BuiltIn<>(Row.class)
            .column(
                "class_name",
                String.class,
                Row::className,
                "The class, such as java.lang.String or byte[]")
            .column("instances", Long.class, Row::instances, "How many of its objects are alive")
            .column(
                "used_bytes", Long.class, Row::bytes, "Their own size, without what they refer to")
            .layout(
                JvmTables.SCHEMA,
                "class_histogram",
                "The live objects by class. It pauses the JVM, so a statement must name its nodes by node_id");
    return new ReadingTable(layout, scan -> begin(host, scan));
  }

  /** The JVM's own report, for which it collects all garbage. */
  private record Report() implements PauseBudget.Source<String> {
    @Override
    public String read(PauseBudget.Stopwatch pauses, MemoryBudget.Reservation memory) {
      // Many classes have no objects, and so no line.
      memory.resize(
          (long) ManagementFactory.getClassLoadingMXBean().getLoadedClassCount()
              * REPORT_BYTES_PER_CLASS
              / 2);
      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      String report = pauses.time(() -> askFor(server));
      if (report.lines().noneMatch(LINE.asMatchPredicate())) {
        throw ErrorCode.NODE_FAILURE.error(
            "The JVM gave no class histogram: %.200s", report.strip().replace('\n', ' '));
      }
      return report;
    }

    private static String askFor(MBeanServer server) {
      try {
        return (String)
            server.invoke(
                MBeans.name("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
      } catch (JMException e) {
        throw ErrorCode.UNSUPPORTED.error("This JVM gives no class histogram (%s).", e).causedBy(e);
      }
    }
  }

  private static Iterable<Row> begin(Host host, ReadingTable.Scan scan) {
    PauseBudget.Share<String> report = PauseBudget.OF_JVM.request(new Report(), host, scan.context);
    scan.await(report.ready());
    scan.onClose(report::close);
    return () ->
        report
            .value()
            .lines()
            .map(LINE::matcher)
            .filter(Matcher::matches)
            .map(
                line ->
                    new Row(
                        sourceName(line.group(3)),
                        Long.parseLong(line.group(1)),
                        Long.parseLong(line.group(2))))
            .iterator();
  }

  private static String sourceName(String name) {
    Matcher array = ARRAY.matcher(name);
    if (!array.matches()) {
      return name;
    }
    return (array.group(2) == null ? PRIMITIVES.get(array.group(3)) : array.group(2))
        + "[]".repeat(array.group(1).length());
  }
}
