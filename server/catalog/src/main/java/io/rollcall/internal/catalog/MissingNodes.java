package io.rollcall.internal.catalog;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The nodes whose rows a stored table lacks, because it was written from a partial answer. */
public final class MissingNodes {
  private static final String PROPERTY = "missing_nodes";
  private static final String SEPARATOR = ", ";

  private MissingNodes() {}

  public static Set<String> of(Storage storage) {
    return Pattern.compile(SEPARATOR)
        .splitAsStream(storage.properties().getOrDefault(PROPERTY, ""))
        .filter(id -> !id.isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Whether its CREATE TABLE sets the property to nothing, and so takes the rows as they are. */
  public static boolean areWaived(Storage storage) {
    return "".equals(storage.properties().get(PROPERTY));
  }

  /** The same storage, which lacks these nodes and no others. */
  public static Storage set(Storage storage, Set<String> nodes) {
    Map<String, String> properties = new HashMap<>(storage.properties());
    properties.remove(PROPERTY);
    if (!nodes.isEmpty()) {
      properties.put(PROPERTY, String.join(SEPARATOR, new TreeSet<>(nodes)));
    }
    return storage.withProperties(properties);
  }

  /** Tells a statement that reads the table, so that it warns and what it writes inherits them. */
  public static void report(TableDescriptor table, Execution execution) {
    Set<String> nodes = of(table.storage());
    if (!nodes.isEmpty()) {
      execution.warnMissing(
          nodes,
          "Table %s was written from a partial answer, and lacks rows of %s."
              .formatted(table.name(), Member.phrase(nodes)));
    }
  }
}
