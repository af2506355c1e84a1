package io.rollcall.node.internal.link;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * Java 17 remembers the last types for which it made a record's {@code equals}, {@code hashCode} or
 * {@code toString}. If they are ours, a closed node's class loader could never be collected.
 */
final class RecordCaches {
  private RecordCaches() {}

  /** Makes those methods once more, for a class of the JDK. */
  static void displace() {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodHandle getter =
          lookup.findVirtual(String.class, "trim", MethodType.methodType(String.class));
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(lookup, method, MethodHandle.class, String.class, "text", getter);
      }
    } catch (Throwable refused) {
      // A later Java keeps those types weakly.
    }
  }
}
