package io.rollcall.node.internal.jvm;

import com.google.gson.JsonObject;
import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.reach.Fields;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.InstanceNotFoundException;
import org.jspecify.annotations.Nullable;

/** One read of {@code jvm.metrics}, which measures only the meters that its statement can need. */
final class MetricsTable {
  private static final String PACKAGE = "io.micrometer.core.instrument.";
  private static final String REGISTRY = PACKAGE + "MeterRegistry";
  private static final String COMPOSITE = PACKAGE + "composite.CompositeMeterRegistry";
  private static final int MAX_WARNINGS = 10;

  private final Reach reach;
  private final HostCalls calls;
  private final ScanContext context;
  private final MBeanFilter filter;
  private int warnings;

  private record Meter(String name, String tags, String type, @Nullable String unit) {}

  private record Row(Meter meter, String statistic, @Nullable Double value) {}

  /**
   * A registry's meters by their ids.
   *
   * @param readBefore the registries that have some of the same, as parts of one composite
   */
  private record Registry(Map<?, ?> meters, List<Map<?, ?>> readBefore) {}

  private MetricsTable(Reach reach, HostCalls calls, ReadingTable.Scan scan) {
    this.reach = reach;
    this.calls = calls;
    context = scan.context;
    filter = new MBeanFilter(scan);
  }

  static NodeTable create(Host host, HostCalls calls) {
    // MBeanFilter knows the positions of the first two.
    TableLayout layout =
        new BuiltIn<>(Row.class)
            .column("name", String.class, row -> row.meter().name(), "The meter's name")
            .column("tags", String.class, row -> row.meter().tags(), "Its tags, as a JSON object")
            .column(
                "statistic",
                String.class,
                Row::statistic,
                "What is measured, such as value, count, total_time or max")
            .column("value", Double.class, Row::value, "The measurement; NULL if there is none")
            .column(
                "type",
                String.class,
                row -> row.meter().type(),
                "The kind of meter, such as gauge, counter or timer")
            .column(
                "unit",
                String.class,
                row -> row.meter().unit(),
                "The unit of its amounts or times; NULL if it names none")
            .layout(JvmTables.SCHEMA, "metrics", "The Micrometer meters of each application");
    return ReadingTable.lazily(
        layout,
        scan -> {
          boolean blindToNothing = host.instrumentation() == null && !seemsPresent();
          Reach reach = blindToNothing ? null : JvmTables.reachFor("Meters", host, scan.context);
          return reach == null ? List.of() : new MetricsTable(reach, calls, scan).rows();
        });
  }

  /** As far as a node can tell without the agent. */
  private static boolean seemsPresent() {
    return Reach.loadersOfThreads().stream()
        .anyMatch(loader -> loader.getResource(REGISTRY.replace('.', '/') + ".class") != null);
  }

  /** Lazy down to the single meter, so that a LIMIT or a cancellation ends the calls. */
  private Iterable<Row> rows() {
    return FlatMapped.of(
        registries(),
        registry ->
            FlatMapped.of(
                registry.meters().entrySet(),
                entry ->
                    registry.readBefore().stream()
                            .anyMatch(other -> other.containsKey(entry.getKey()))
                        ? List.of()
                        : read(entry.getValue())));
  }

  /** A composite keeps no values: it hands each meter on to all its parts. */
  private List<Registry> registries() {
    if (reach.classesNamed(REGISTRY).isEmpty()) {
      return List.of();
    }
    List<Object> plain = new ArrayList<>();
    boolean[] anyComposite = {false};
    Set<Object> parts = Collections.newSetFromMap(new IdentityHashMap<>());
    reach.walk(
        context,
        found -> {
          Object object = found.object();
          if (Fields.isA(object.getClass(), COMPOSITE)) {
            anyComposite[0] = true;
            Object registries = reach.fields().get(object, "nonCompositeDescendants");
            if (registries != null) {
              reach.containers().elements(registries, Reach.SAMPLE, parts::add);
            }
          } else if (Fields.isA(object.getClass(), REGISTRY)) {
            plain.add(object);
          }
        });
    if (plain.isEmpty()
        && !anyComposite[0]
        && !reach.classesNamed(PACKAGE + "Meter$Id").isEmpty()) {
      context.warn(
          "Micrometer is in use, but no static field, thread or bean leads to a registry; add it to Metrics.globalRegistry.");
    }
    // One that pushes in steps has only the last step's counts, so any other is better.
    plain.sort(
        Comparator.comparing(
            each -> Fields.isA(each.getClass(), PACKAGE + "push.PushMeterRegistry")));
    List<Registry> registries = new ArrayList<>();
    List<Map<?, ?>> ofParts = new ArrayList<>();
    for (Object each : plain) {
      if (reach.fields().get(each, "meterMap") instanceof ConcurrentHashMap<?, ?> meters) {
        registries.add(
            new Registry(meters, parts.contains(each) ? List.copyOf(ofParts) : List.of()));
        if (parts.contains(each)) {
          ofParts.add(meters);
        }
      } else {
        context.warn(
            "The meters of this version of Micrometer cannot be read; see its own endpoint.");
      }
    }
    return registries;
  }

  private List<Row> read(Object source) {
    context.cancellation().check();
    Fields fields = reach.fields();
    Object id = Getters.call(source, "getId", Object.class);
    String name = Secrets.maskWithin(String.valueOf(fields.get(id, "name")));
    if (!filter.mayNeedBean(name)) {
      return List.of();
    }
    JsonObject tags = new JsonObject();
    for (Object tag : Getters.call(id, "getTagsAsIterable", Iterable.class)) {
      String key = Getters.call(tag, "getKey", String.class);
      tags.addProperty(key, MBeans.label(key, Getters.call(tag, "getValue", String.class)));
    }
    Meter meter =
        new Meter(
            name,
            tags.toString(),
            lowerCase(fields.get(id, "type")),
            (String) fields.get(id, "baseUnit"));
    if (!filter.mayNeed(name, meter.tags())) {
      return List.of();
    }
    List<Row> valueless = List.of(new Row(meter, "value", null));
    if (ActingGetters.meterActs(name)) {
      // Only who chooses by name is told, and such a condition rules out the empty one.
      if (!filter.mayNeedBean("")) {
        warn(
            name
                + " reads as NULL: measuring it would spoil the host's own scrape; see cpu_ms in jvm.runtime.");
      }
      return valueless;
    }
    try {
      return calls.call(name, meter.tags(), () -> measure(meter, source), context);
    } catch (HostCalls.NoValue | InstanceNotFoundException e) {
      warn("The meter " + name + " reads as NULL: its function " + e.getMessage() + ".");
      return valueless;
    }
  }

  private static List<Row> measure(Meter meter, Object source) {
    List<Row> rows = new ArrayList<>();
    for (Object measurement : Getters.call(source, "measure", Iterable.class)) {
      double value = Getters.call(measurement, "getValue", Double.class);
      rows.add(
          new Row(
              meter,
              lowerCase(Getters.call(measurement, "getStatistic")),
              Double.isNaN(value) ? null : value));
    }
    return rows;
  }

  private static String lowerCase(@Nullable Object constant) {
    return String.valueOf(constant).toLowerCase(Locale.ROOT);
  }

  private void warn(String sentence) {
    context.warn(
        ++warnings <= MAX_WARNINGS ? sentence : "Further meters could not be read either.");
  }
}
