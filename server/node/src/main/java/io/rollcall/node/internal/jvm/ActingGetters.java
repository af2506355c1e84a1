package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.reach.VirtualThreads;
import java.util.Set;
import java.util.regex.Pattern;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ObjectName;

/** The getters that are known to change the host, and that are therefore never called. */
final class ActingGetters {
  /**
   * A load is measured since the last call, whoever made it, and the others start afresh too.
   * Cassandra's histograms have RecentValues.
   */
  private static final Pattern RESETS =
      Pattern.compile(
          "(?i)(Process|System)?CpuLoad|RecentValues|.*(AndReset|AndClear|ThenReset|AndIncrement|AndGet|SinceLast(Call|Read|Poll|Query)).*");

  /** Micrometer's gauges over the JVM's loads. */
  private static final Set<String> METERS =
      Set.of("process.cpu.usage", "system.cpu.usage", "jvm.cpu.recent_utilization");

  /** Their getters talk to a database, within a transaction of whoever has borrowed them. */
  private static final Pattern CONNECTION =
      Pattern.compile(".*(\\.|\\$)(Poolable|Pooled|Delegating|Managed|Proxy|XA)\\w*Connection");

  /** To give one of these, a getter must open, borrow or use up something. */
  private static final Pattern RESOURCE =
      Pattern.compile(
          "javax?\\.sql\\.(\\w*Connection|\\w*Statement|ResultSet|DatabaseMetaData)|java\\.io\\.\\w*(Stream|Reader|Writer)"
              + "|java\\.net\\.\\w*Socket|java\\.util\\.(Iterator|stream\\.\\w+)|(javax|jakarta)\\.jms\\.(Connection|Session)");

  /** A pool starts itself to answer these. */
  private static final Pattern STARTS_POOL =
      Pattern.compile(
          "(?i)LoginTimeout|(Num|Sample|Last|ThreadPool|StatementCache)\\w*DefaultUser");

  private ActingGetters() {}

  static boolean acts(ObjectName name, MBeanInfo bean, MBeanAttributeInfo attribute) {
    String type = String.valueOf(bean.getClassName());
    return RESETS.matcher(attribute.getName()).matches()
        || RESOURCE.matcher(String.valueOf(attribute.getType())).matches()
        || CONNECTION.matcher(type).matches()
        || ((type.endsWith("DataSource") || "DataSource".equals(name.getKeyProperty("type")))
            && STARTS_POOL.matcher(attribute.getName()).matches())
        || isLoadOfMicrometer(name)
        || ("VirtualThreadScheduler".equals(name.getKeyProperty("type"))
            && !VirtualThreads.areInUse());
  }

  static boolean meterActs(String name) {
    return METERS.contains(name);
  }

  /** As its JMX registry names them. */
  private static boolean isLoadOfMicrometer(ObjectName bean) {
    String name = String.valueOf(bean.getKeyProperty("name"));
    return name.startsWith("processCpuUsage") || name.startsWith("systemCpuUsage");
  }
}
