package io.rollcall.node.internal.reach;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The live virtual threads, from the containers in which the JDK tracks them for its own thread
 * dumps. It stops no thread and copies no list; one that starts or ends meanwhile may be missed.
 */
public final class VirtualThreads implements Iterator<Thread> {
  private final MethodHandle threadsOf;
  private final MethodHandle childrenOf;
  private final Deque<Object> containers = new ArrayDeque<>();
  private Iterator<?> threads = Collections.emptyIterator();
  private @Nullable Thread next;

  VirtualThreads(Internals internals) {
    try {
      Class<?> all = Class.forName("jdk.internal.vm.ThreadContainers");
      Class<?> one = Class.forName("jdk.internal.vm.ThreadContainer");
      threadsOf = internals.lookup().findVirtual(one, "threads", methodType(Stream.class));
      childrenOf = internals.lookup().findVirtual(one, "children", methodType(Stream.class));
      containers.add(
          requireNonNull(
              Internals.call(internals.lookup().findStatic(all, "root", methodType(one)))));
    } catch (ReflectiveOperationException e) {
      throw Internals.unsupported(e);
    }
  }

  /**
   * Whether this JVM may have any. Asking the JDK would start the threads that serve them, so this
   * looks for those threads.
   */
  public static boolean areInUse() {
    for (Thread thread : Reach.platformThreads()) {
      if (thread.getName().startsWith("VirtualThread-")
          || thread.getClass().getName().equals("jdk.internal.misc.CarrierThread")) {
        return true;
      }
    }
    return false;
  }

  /** Whether the JDK was told to forget those that no executor has started. */
  public static boolean areUntracked() {
    String tracked = System.getProperty("jdk.trackAllThreads", "");
    return !tracked.isEmpty() && !Boolean.parseBoolean(tracked);
  }

  @Override
  public boolean hasNext() {
    while (next == null && (threads.hasNext() || !containers.isEmpty())) {
      if (!threads.hasNext()) {
        Object container = containers.remove();
        stream(childrenOf, container).forEach(containers::add);
        threads = stream(threadsOf, container).iterator();
      } else if (threads.next() instanceof Thread thread
          && Fields.isA(thread.getClass(), "java.lang.BaseVirtualThread")) {
        next = thread;
      }
    }
    return next != null;
  }

  @Override
  public Thread next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Thread thread = requireNonNull(next);
    next = null;
    return thread;
  }

  private static Stream<?> stream(MethodHandle method, Object container) {
    return (Stream<?>) requireNonNull(Internals.call(method, container));
  }
}
