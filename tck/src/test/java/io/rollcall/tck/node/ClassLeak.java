package io.rollcall.tck.node;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/** On a line of input, leaks classes until 4 MB of metaspace are left. On the next, exits. */
public final class ClassLeak {
  private static final List<Object> LEAKED = new ArrayList<>();

  private ClassLeak() {}

  public static void main(String[] args) throws IOException {
    System.in.read();
    MemoryPoolMXBean metaspace =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Metaspace"))
            .findAny()
            .orElseThrow();
    while (metaspace.getUsage().getMax() - metaspace.getUsage().getCommitted() > 4 << 20) {
      LEAKED.add(
          Proxy.newProxyInstance(
              new ClassLoader() {}, new Class<?>[] {List.class}, (proxy, method, given) -> null));
    }
    System.out.println("full");
    System.in.read();
  }
}
