package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.secret.Secrets;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanAttributeInfo;
import javax.management.ObjectName;

/** One read of {@code jvm.mbeans}, which calls only the getters that its statement can need. */
final class MBeansTable {
  private static final int MAX_WARNINGS = 10;

  private final HostCalls calls;
  private final ScanContext context;
  private final MBeanFilter filter;
  private final boolean valuesNeeded;
  private final boolean namesSuffice;
  private int warnings;

  private record Row(String objectName, Flattener.Cell cell) {}

  private record Attribute(MBeans.Bean bean, String objectName, String name, boolean single) {}

  private MBeansTable(HostCalls calls, Set<String> columns, ScanContext context) {
    this.calls = calls;
    this.context = context;
    filter = new MBeanFilter(context.demand().conditions());
    valuesNeeded = columns.contains("value_text") || columns.contains("value_number");
    namesSuffice = !valuesNeeded && !columns.contains("attribute") && context.demand().distinct();
  }

  static NodeTable create(HostCalls calls) {
    // MBeanFilter knows the positions of the first two.
    TableLayout shape =
        new BuiltIn<>(Row.class)
            .column(
                "object_name",
                String.class,
                Row::objectName,
                "The MBean's name, as it was registered")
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
            .layout(JvmTables.SCHEMA, "mbeans", "The attributes of each JVM's MBeans");
    return ObjectTable.reading(
        shape, (columns, context) -> new MBeansTable(calls, columns, context).rows());
  }

  /** Lazy down to the single getter, so that a LIMIT or a cancellation ends the calls. */
  private Iterable<Row> rows() {
    return FlatMapped.of(FlatMapped.of(MBeans.all(), this::attributes), this::read);
  }

  private List<Attribute> attributes(MBeans.Bean bean) {
    String objectName = shown(bean.name());
    if (!filter.mayNeedBean(objectName)) {
      return List.of();
    }
    try {
      MBeanAttributeInfo[] all =
          calls.call(
              bean.name(),
              "",
              () -> bean.server().getMBeanInfo(bean.name()).getAttributes(),
              context);
      return Stream.of(all)
          .filter(info -> info != null && info.isReadable() && info.getName() != null)
          .filter(info -> !isInProperties(bean.name(), info.getName()))
          .map(
              info ->
                  new Attribute(
                      bean, objectName, info.getName(), Flattener.isSingle(info.getType())))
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
    List<Row> valueless = List.of(new Row(objectName, new Flattener.Cell(name, null, null)));
    // Which rows a composite has, only its value tells.
    if (namesSuffice || (attribute.single() && !valuesNeeded)) {
      return valueless;
    }
    MBeans.Bean bean = attribute.bean();
    try {
      Flattener.Cells cells = calls.call(bean.name(), name, () -> valueOf(attribute), context);
      if (!cells.complete()) {
        warn(name + " of " + objectName + " is too large, and some of its parts are left out.");
      }
      return cells.list().stream().map(cell -> new Row(objectName, cell)).toList();
    } catch (InstanceNotFoundException gone) {
      return List.of();
    } catch (HostCalls.NoValue e) {
      warn(name + " of " + objectName + " reads as NULL: its getter " + e.getMessage() + ".");
      return valueless;
    }
  }

  private static Flattener.Cells valueOf(Attribute attribute) throws JMException {
    MBeans.Bean bean = attribute.bean();
    Object value;
    try {
      value = bean.server().getAttribute(bean.name(), attribute.name());
    } catch (JMRuntimeException e) {
      // So the JVM's own beans say that they have no such value, as a pool without a threshold.
      if (!(e.getCause() instanceof UnsupportedOperationException
          && bean.name().getDomain().equals("java.lang"))) {
        throw e;
      }
      value = null;
    }
    return Flattener.flatten(attribute.name(), value, attribute.single());
  }

  /**
   * A name may hold a JDBC URL. A key such as {@code key=7} is not hidden: it tells beans apart.
   */
  private static String shown(ObjectName name) {
    String text = name.toString();
    for (Map.Entry<String, String> property : name.getKeyPropertyList().entrySet()) {
      String value = property.getValue();
      boolean password = property.getKey().toLowerCase(Locale.ROOT).contains("password");
      String masked = password ? Secrets.MASK : Secrets.maskWithin(value);
      text = text.replace(property.getKey() + "=" + value, property.getKey() + "=" + masked);
    }
    return text;
  }

  private void warn(String sentence) {
    if (++warnings <= MAX_WARNINGS) {
      context.warn(sentence);
    } else {
      context.warn("Further attributes of MBeans could not be read either.");
    }
  }
}
