package io.rollcall.node.internal.jvm;

import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.management.AttributeNotFoundException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanInfo;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** One read of {@code jvm.mbeans}, which calls only the getters that its statement can need. */
final class MBeansTable {
  private static final int MAX_WARNINGS = 10;

  /** The JVM's attributes that are properties under another name. */
  private static final Map<String, String> PATHS =
      Map.of("ClassPath", "java.class.path", "LibraryPath", "java.library.path");

  private final HostCalls calls;
  private final Disclosure disclosure;
  private final ScanContext context;
  private final MBeanFilter filter;
  private final boolean textNeeded;
  private final boolean valuesNeeded;
  private final boolean namesSuffice;
  private final MemoryBudget.Reservation memory;
  private int warnings;

  private record Row(Attribute attribute, Flattener.Cell cell) {}

  private record Attribute(
      MBeans.Bean bean, String objectName, String name, boolean single, boolean acts) {}

  private MBeansTable(HostCalls calls, Disclosure disclosure, ReadingTable.Scan scan) {
    Set<String> columns = scan.columns;
    this.calls = calls;
    this.disclosure = disclosure;
    context = scan.context;
    memory = scan.reserve("An MBean's value");
    filter = new MBeanFilter(scan);
    textNeeded = columns.contains("value_text");
    valuesNeeded = textNeeded || columns.contains("value_number");
    namesSuffice = !valuesNeeded && !columns.contains("attribute") && context.demand().distinct();
  }

  static NodeTable create(HostCalls calls, Disclosure disclosure) {
    // MBeanFilter knows the positions of the first two.
    TableLayout layout =
        new BuiltIn<>(Row.class)
            .column(
                "object_name",
                String.class,
                row -> row.attribute().objectName(),
                "The MBean's name, with the keys type and name first and the rest in order")
            .column(
                "attribute",
                String.class,
                row -> row.cell().name(),
                "The attribute, or a part of one as in HeapMemoryUsage.used")
            .column(
                "value_text",
                String.class,
                row -> row.cell().text(),
                "The value as text, with **** for secrets")
            .column(
                "value_number",
                Double.class,
                row -> row.cell().number(),
                "The value of a number, or 1 or 0 for a boolean; else NULL")
            .column(
                "mbean_server",
                Integer.class,
                row -> row.attribute().bean().place(),
                "0 for the JVM's own MBean server, and from 1 for others that the host has made")
            .layout(JvmTables.SCHEMA, "mbeans", "The attributes of each JVM's MBeans");
    return ReadingTable.lazily(layout, scan -> new MBeansTable(calls, disclosure, scan).rows());
  }

  /** Lazy down to the single getter, so that a LIMIT or a cancellation ends the calls. */
  private Iterable<Row> rows() {
    return FlatMapped.of(FlatMapped.of(MBeans.all(), this::attributes), this::read);
  }

  private List<Attribute> attributes(MBeans.Bean bean) {
    String objectName = MBeans.spelling(bean.name());
    if (!filter.mayNeedBean(objectName)) {
      return List.of();
    }
    try {
      MBeanInfo about =
          calls.call(bean, "", () -> bean.server().getMBeanInfo(bean.name()), context);
      return Stream.of(about.getAttributes())
          .filter(info -> info != null && info.isReadable() && info.getName() != null)
          .filter(info -> !isInProperties(bean.name(), info.getName()))
          .map(
              info ->
                  new Attribute(
                      bean,
                      objectName,
                      info.getName(),
                      Flattener.isSingle(info.getType()),
                      ActingGetters.acts(bean.name(), about, info)))
          .toList();
    } catch (InstanceNotFoundException gone) {
      return List.of();
    } catch (HostCalls.NoValue e) {
      warn("MBean " + objectName + " is left out: its getMBeanInfo " + e.getMessage() + ".");
      return List.of();
    }
  }

  /** Here it would show what a rule against jvm.properties means to hide. */
  private static boolean isInProperties(ObjectName bean, String attribute) {
    return attribute.equals("SystemProperties") && bean.getDomain().equals("java.lang");
  }

  private List<Row> read(Attribute attribute) {
    String objectName = attribute.objectName();
    String name = attribute.name();
    if (!filter.mayNeed(objectName, name)
        && (attribute.single() || !filter.mayNeedPartOf(objectName, name))) {
      return List.of();
    }
    List<Row> valueless = List.of(new Row(attribute, new Flattener.Cell(name, null, null)));
    // Which rows a composite has, only its value tells.
    if (namesSuffice || (attribute.single() && !valuesNeeded)) {
      return valueless;
    }
    if (attribute.acts()) {
      // Every JVM has some, so only who asks for one by name is told.
      if (valuesNeeded && filter.choosesAttributes() && filter.mayNeed(objectName, name)) {
        warn(name + " of " + objectName + " reads as NULL: its getter would disturb the host.");
      }
      return valueless;
    }
    memory.resize(0);
    try {
      Flattener.Cells cells = calls.call(attribute.bean(), name, () -> cellsOf(attribute), context);
      memory.resize(cells.bytes());
      if (!cells.complete()) {
        warn(name + " of " + objectName + " is too large, and some of its parts are left out.");
      }
      return cells.list().stream().map(cell -> new Row(attribute, cell)).toList();
    } catch (InstanceNotFoundException gone) {
      return List.of();
    } catch (HostCalls.NoValue e) {
      warn(name + " of " + objectName + " reads as NULL: its getter " + e.getMessage() + ".");
      return valueless;
    }
  }

  /** With a reservation of its own, because a getter that blocks may outlive the scan. */
  private Flattener.Cells cellsOf(Attribute attribute) throws JMException {
    try (MemoryBudget.Reservation growing = context.budget().reserve("An MBean's value")) {
      return new Flattener(disclosure, textNeeded, growing)
          .flatten(attribute.name(), valueOf(attribute), attribute.single());
    }
  }

  private @Nullable Object valueOf(Attribute attribute) throws JMException {
    MBeans.Bean bean = attribute.bean();
    boolean ofTheJvm = bean.name().getDomain().equals("java.lang");
    Object value;
    try {
      value = bean.server().getAttribute(bean.name(), attribute.name());
    } catch (JMException | JMRuntimeException e) {
      // So a bean says that it has no such value: a pool without a threshold, a connector without
      // AJP.
      if (e instanceof AttributeNotFoundException
          || e.getCause() instanceof AttributeNotFoundException
          || e.getCause() instanceof UnsupportedOperationException) {
        return null;
      }
      throw e;
    }
    if (value instanceof String[] words && attribute.name().equals("InputArguments")) {
      return disclosure.jvmArguments(List.of(words));
    }
    String property = ofTheJvm ? PATHS.get(attribute.name()) : null;
    return property != null && value instanceof String path
        ? disclosure.property(property, path)
        : value;
  }

  private void warn(String sentence) {
    if (++warnings <= MAX_WARNINGS) {
      context.warn(sentence);
    } else {
      context.warn("Further attributes of MBeans could not be read either.");
    }
  }
}
