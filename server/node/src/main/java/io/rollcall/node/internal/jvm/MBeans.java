package io.rollcall.node.internal.jvm;

import java.lang.management.ManagementFactory;
import java.lang.management.PlatformManagedObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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

  private MBeans() {}

  record Bean(MBeanServer server, ObjectName name) {}

  /** The JVM's own, and those of every MBean server that the host has made. */
  static Collection<Bean> all() {
    List<MBeanServer> servers = new ArrayList<>(MBeanServerFactory.findMBeanServer(null));
    ObjectName runtime = name(ManagementFactory.RUNTIME_MXBEAN_NAME);
    if (servers.stream().noneMatch(server -> server.isRegistered(runtime))) {
      servers.add(standIn());
    }
    return find(servers, ObjectName.WILDCARD);
  }

  /** Those that the host has registered under a pattern. */
  static Collection<Bean> matching(String pattern) {
    return find(MBeanServerFactory.findMBeanServer(null), name(pattern));
  }

  static ObjectName name(String text) {
    try {
      return new ObjectName(text);
    } catch (JMException e) {
      throw new IllegalArgumentException(text, e);
    }
  }

  private static Collection<Bean> find(List<MBeanServer> servers, ObjectName pattern) {
    Map<String, Bean> found = new TreeMap<>();
    for (MBeanServer server : servers) {
      for (ObjectName name : server.queryNames(pattern, null)) {
        if (!name.getDomain().equals(RECORDER_DOMAIN)) {
          found.putIfAbsent(name.getCanonicalName(), new Bean(server, name));
        }
      }
    }
    return found.values();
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
