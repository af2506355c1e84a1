package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.secret.Secrets;
import java.lang.management.ManagementFactory;
import java.lang.management.PlatformManagedObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;

/**
 * Finds the JVM's MBeans without starting its platform MBean server, which would fix the choice of
 * log manager and of MBean server builder before the host has made it.
 */
final class MBeans {
  /** Its getters start the flight recorder, with threads and buffers that never go away. */
  private static final String RECORDER_DOMAIN = "jdk.management.jfr";

  private static final Set<String> UNTOUCHED =
      Set.of(
          "java.lang.management.PlatformLoggingMXBean", RECORDER_DOMAIN + ".FlightRecorderMXBean");

  private static final Comparator<String> KEY_ORDER =
      Comparator.<String>comparingInt(key -> -List.of("name", "type").indexOf(key))
          .thenComparing(Comparator.naturalOrder());

  private MBeans() {}

  /**
   * A bean in one server. Another server may have one of the same name.
   *
   * @param place 0 for the server of the JVM's own beans, and from 1 for those that the host made
   */
  record Bean(MBeanServer server, int place, ObjectName name) {}

  /** The JVM's own, and those of every MBean server that the host has made. */
  static List<Bean> all() {
    List<MBeanServer> servers = MBeanServerFactory.findMBeanServer(null);
    ObjectName runtime = name(ManagementFactory.RUNTIME_MXBEAN_NAME);
    MBeanServer platform =
        servers.stream()
            .filter(server -> server.isRegistered(runtime))
            .findFirst()
            .orElseGet(MBeans::standIn);
    servers.remove(platform);
    servers.add(0, platform);
    return find(servers, ObjectName.WILDCARD);
  }

  /** Those that the host has registered under a pattern. */
  static List<Bean> matching(String pattern) {
    return find(MBeanServerFactory.findMBeanServer(null), name(pattern));
  }

  /**
   * The keys {@code type} and {@code name} first, and the rest in order, however the name was
   * registered. A value may hold a JDBC URL; a key such as {@code key=7} tells beans apart.
   */
  static String spelling(ObjectName name) {
    StringJoiner text = new StringJoiner(",", name.getDomain() + ":", "");
    name.getKeyPropertyList().entrySet().stream()
        .sorted(Map.Entry.comparingByKey(KEY_ORDER))
        .forEach(key -> text.add(key.getKey() + "=" + label(key.getKey(), key.getValue())));
    return text.toString();
  }

  /** The value of a key in a bean's name, or of a meter's tag. */
  static String label(String key, String value) {
    return key.toLowerCase(Locale.ROOT).contains("password")
        ? Secrets.MASK
        : Secrets.maskWithin(value);
  }

  static ObjectName name(String text) {
    try {
      return new ObjectName(text);
    } catch (JMException e) {
      throw new IllegalArgumentException(text, e);
    }
  }

  private static List<Bean> find(List<MBeanServer> servers, ObjectName pattern) {
    List<Bean> found = new ArrayList<>();
    for (int place = 0; place < servers.size(); place++) {
      MBeanServer server = servers.get(place);
      for (ObjectName name : server.queryNames(pattern, null)) {
        if (!name.getDomain().equals(RECORDER_DOMAIN)) {
          found.add(new Bean(server, place, name));
        }
      }
    }
    found.sort(Comparator.comparing(bean -> bean.name().getCanonicalName()));
    return found;
  }

  /** A server of the JVM's own beans that nobody else can find. */
  private static MBeanServer standIn() {
    MBeanServer server =
        new MBeanServerBuilder().newMBeanServer("rollcall", null, new MBeanServerDelegate());
    for (Class<? extends PlatformManagedObject> type :
        ManagementFactory.getPlatformManagementInterfaces()) {
      if (UNTOUCHED.contains(type.getName())) {
        continue;
      }
      for (PlatformManagedObject bean : ManagementFactory.getPlatformMXBeans(type)) {
        try {
          // A bean is listed under each of its interfaces.
          if (!server.isRegistered(bean.getObjectName())) {
            server.registerMBean(bean, bean.getObjectName());
          }
        } catch (JMException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return server;
  }
}
