package io.rollcall.node.internal.reach;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.reach.Found.Claim;
import io.rollcall.node.internal.table.ScanContext;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One walk from roots along fields, nearest first. It follows the host's structure and not its
 * data: a thousand elements of a container and a thousand objects of a class stand for the rest, so
 * its cost grows with the host's classes and not with its heap.
 */
final class Walk implements AutoCloseable {
  private static final int MAX_NESTED_CONTAINERS = 10_000;
  private static final int MAX_OBJECTS = 500_000;
  private static final long MAX_NANOS = TimeUnit.SECONDS.toNanos(3);
  private static final int MAX_PATH_LENGTH = 5;
  private static final int MAX_FOREIGN_STEPS = 2;
  private static final int BYTES_PER_OBJECT = 72;
  private static final int BYTES_PER_CLASS = 600;
  private static final int STEPS_BETWEEN_CHECKS = 256;

  /** The JDK's classes that may lead to the application's objects. */
  private static final List<String> JDK_HOLDERS =
      List.of(
          "java.util.",
          "java.lang.Thread",
          "javax.management.StandardMBean",
          "com.sun.jmx.mbeanserver.",
          "sun.net.httpserver.");

  /** Much to walk, and only descriptions of code or of logging in it. */
  private static final List<String> BULK =
      AppCode.packages(
          """
          java.util.logging java.util.regex java.util.zip java.util.jar ch.qos org.slf4j
          org.apache.log4j org.apache.logging org.apache.commons.logging org.apache.juli
          org.jboss.logging org.jboss.logmanager com.fasterxml.jackson tools.jackson net.bytebuddy
          org.aspectj org.springframework.boot.loader org.springframework.core
          org.springframework.beans org.springframework.context.annotation
          org.apache.tomcat.util.modeler org.hibernate.metamodel org.hibernate.persister
          """);

  /** Where a map keeps the views of itself that it has given out. */
  private static final List<String> VIEWS = List.of("keySet", "values", "entrySet");

  private enum Role {
    /** It leads nowhere. */
    END,
    APPLICATION,
    JDK,
    LIBRARY
  }

  private static final class Met {
    final Role role;
    int objects;

    Met(Role role) {
      this.role = role;
    }
  }

  private final AppCode app;
  private final Fields fields;
  private final Containers containers;
  private final ScanContext context;
  private final Consumer<Found> visitor;
  private final MemoryBudget.Reservation memory;
  private final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
  private final long began = now();
  private final IdentityHashMap<Object, Found> seen = new IdentityHashMap<>();
  private final Map<Class<?>, Met> classes = new HashMap<>();

  /** These go first, so that an object gets the application's name for it if there is one. */
  private final Deque<Found> claimed = new ArrayDeque<>();

  private final Deque<Found> others = new ArrayDeque<>();
  private int steps;
  private boolean stopped;

  Walk(Reach reach, ScanContext context, Consumer<Found> visitor) {
    app = reach.app();
    fields = reach.fields();
    containers = reach.containers();
    this.context = context;
    this.visitor = visitor;
    memory = context.budget().reserve("Finding objects");
  }

  void addBean(String name, Object bean) {
    Role role = met(bean.getClass()).role;
    if (role != Role.END && !seen.containsKey(bean)) {
      // The application's bean begins paths of its own, whoever else holds it.
      Claim claim = role == Role.APPLICATION ? Claim.OWN : Claim.NONE;
      Found found = new Found(bean, null, null, null, claim, 0);
      found.beanName = name;
      enqueue(found);
    }
  }

  void addStatics(Class<?> type) {
    if (!mayGoOn()) {
      return;
    }
    Claim claim = app.mayOwn(type.getName()) ? Claim.OWN : Claim.NONE;
    for (Fields.Slot slot : fields.staticsOf(type)) {
      Object value = slot.field().getType().isPrimitive() ? null : fields.read(type, slot);
      if (value != null && leadsOn(value)) {
        offer(new Found(value, null, type, slot.name(), claim, 0), Integer.MAX_VALUE);
      }
    }
  }

  void addRoot(Object root) {
    if (leadsOn(root)) {
      offer(Found.withoutPath(root), Integer.MAX_VALUE);
    }
  }

  /** Visits all that the roots added so far lead to. */
  @SuppressWarnings("ReferenceEquality")
  void run() {
    while (!(claimed.isEmpty() && others.isEmpty()) && mayGoOn()) {
      Found next = claimed.isEmpty() ? others.remove() : claimed.remove();
      if (seen.get(next.object) == next) {
        next.visited = true;
        visit(next);
      }
    }
  }

  @Override
  public void close() {
    memory.close();
  }

  @SuppressWarnings("ReferenceEquality")
  private void visit(Found found) {
    Object object = found.object;
    if (object instanceof Object[]) {
      containers.elements(object, Reach.SAMPLE, this::addElement);
      return;
    }
    if (!containers.isContainer(object)) {
      visitor.accept(found);
      addFields(found, object, slot -> true);
      return;
    }
    // A map and a read-only view of it are one thing.
    Object core = containers.unwrap(object);
    Found earlier = core == object ? null : seen.put(core, found);
    if (earlier != null && earlier.visited) {
      return;
    }
    visitor.accept(found);
    if (containers.hasElements(core)) {
      containers.elements(core, 2 * Reach.SAMPLE, this::addElement);
      if (met(object.getClass()).role == Role.APPLICATION) {
        // What the application's subclass has added.
        addFields(
            found, object, slot -> met(slot.field().getDeclaringClass()).role == Role.APPLICATION);
      }
    } else {
      addFields(
          core == object ? found : Found.withoutPath(core),
          core,
          slot -> !VIEWS.contains(slot.name()));
    }
  }

  private void addElement(Object element) {
    if (leadsOn(element)) {
      offer(
          Found.withoutPath(element),
          holdsElements(element) ? MAX_NESTED_CONTAINERS : Reach.SAMPLE);
    }
  }

  private void addFields(Found found, Object holder, Predicate<Fields.Slot> wanted) {
    Class<?> type = holder.getClass();
    for (Fields.Slot slot : fields.of(type)) {
      Object value = slot.field().getType().isPrimitive() ? null : fields.read(holder, slot);
      if (value != null && leadsOn(value) && wanted.test(slot)) {
        // The containers in fields are as few as their holders.
        boolean counted = !holdsElements(value);
        offer(inField(found, type, slot, value), counted ? Reach.SAMPLE : Integer.MAX_VALUE);
      }
    }
  }

  private Found inField(Found holder, Class<?> type, Fields.Slot slot, Object value) {
    String name = slot.name();
    // A field that a compiler or a proxy has made is a poor name, unless there is no other.
    boolean generated = name.contains("$") || slot.field().isSynthetic();
    if (name.startsWith("this$")
        || name.startsWith("CGLIB$")
        || (generated && met(value.getClass()).role == Role.APPLICATION)) {
      return Found.withoutPath(value);
    }
    Role role = met(slot.field().getDeclaringClass()).role;
    boolean hasPath = holder.claim != Claim.NONE && holder.field != null;
    boolean mayGrow = hasPath && holder.length < MAX_PATH_LENGTH;
    if (role == Role.APPLICATION) {
      return new Found(value, holder, mayGrow && holder.isOwn() ? null : type, name, Claim.OWN, 0);
    }
    if (mayGrow && holder.foreignSteps < MAX_FOREIGN_STEPS) {
      Claim claim = role == Role.JDK ? holder.claim : Claim.THROUGH_LIBRARY;
      return new Found(value, holder, null, name, claim, holder.foreignSteps + 1);
    }
    return new Found(value, holder, type, name, Claim.NONE, 0);
  }

  private void offer(Found found, int mostOfItsClass) {
    Found earlier = seen.get(found.object);
    if (earlier == null) {
      if (mostOfItsClass == Integer.MAX_VALUE
          || met(found.object.getClass()).objects++ < mostOfItsClass) {
        enqueue(found);
      }
    } else if (!earlier.visited && found.claim.compareTo(earlier.claim) > 0) {
      found.beanName = earlier.beanName;
      enqueue(found);
    }
  }

  private void enqueue(Found found) {
    seen.put(found.object, found);
    (found.claim == Claim.NONE ? others : claimed).add(found);
    // One container may add thousands between two checks.
    if (seen.size() % STEPS_BETWEEN_CHECKS == 0) {
      steps = 0;
    }
  }

  private boolean holdsElements(Object value) {
    return value instanceof Object[] || containers.hasElements(containers.unwrap(value));
  }

  private boolean leadsOn(Object value) {
    return !(value instanceof String) && met(value.getClass()).role != Role.END;
  }

  private Met met(Class<?> type) {
    Met met = classes.get(type);
    if (met == null) {
      met = new Met(roleOf(type));
      classes.put(type, met);
    }
    return met;
  }

  private Role roleOf(Class<?> type) {
    String name = type.getName();
    if (type.isArray()) {
      Class<?> element = type.getComponentType();
      boolean open = element == Object.class || element.isInterface();
      return !element.isPrimitive() && (open || roleOf(element) != Role.END) ? Role.JDK : Role.END;
    }
    if (Proxy.class.isAssignableFrom(type)) {
      return Role.LIBRARY;
    }
    if (ClassLoader.class.isAssignableFrom(type)
        || ThreadGroup.class.isAssignableFrom(type)
        || Throwable.class.isAssignableFrom(type)
        || AppCode.isRollcall(name)) {
      return Role.END;
    }
    if (app.mayOwn(name)) {
      return Role.APPLICATION;
    }
    if (AppCode.startsWithAny(name, BULK)) {
      return Role.END;
    }
    if (AppCode.isJdk(name)) {
      return AppCode.startsWithAny(name, JDK_HOLDERS) ? Role.JDK : Role.END;
    }
    return Role.LIBRARY;
  }

  private boolean mayGoOn() {
    if (!stopped && steps++ % STEPS_BETWEEN_CHECKS == 0) {
      context.cancellation().check();
      context.advance();
      String limit = limitReached();
      if (limit != null) {
        context.warn("The search for objects stopped early, so some may be missing: " + limit);
        stopped = true;
      }
    }
    return !stopped;
  }

  private @Nullable String limitReached() {
    long bytes = (long) seen.size() * BYTES_PER_OBJECT + (long) classes.size() * BYTES_PER_CLASS;
    // The rest of the statement needs room too.
    if (bytes > context.budget().limit() * 3 / 4 || !memory.tryResize(bytes)) {
      return "it reached the node's budget; raise it with the agent's option memory.";
    }
    if (seen.size() > MAX_OBJECTS || now() - began > MAX_NANOS) {
      return "it ends after 3 s of work or 500,000 objects; jvm.class_histogram counts them all.";
    }
    return null;
  }

  /** CPU time where there is one, or an overloaded host would hide its own cause. */
  private long now() {
    long cpu = clock.isCurrentThreadCpuTimeSupported() ? clock.getCurrentThreadCpuTime() : -1;
    return cpu < 0 ? System.nanoTime() : cpu;
  }
}
