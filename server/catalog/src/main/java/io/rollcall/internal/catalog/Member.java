package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.Capability;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * A node that statements await: one that is up, or lost.
 *
 * @param process the same for nodes that share a JVM
 * @param agent whether it is an agent, which sees more of its JVM than a library
 * @param workers how many tasks it runs at once
 * @param tables what the node offers, by table id
 * @param withheld the ids of the built-in tables that it has, and does not offer
 * @param estimatedRows the size of those tables that the node could tell, by table id
 */
public record Member(
    String id,
    String service,
    String process,
    boolean up,
    boolean agent,
    Map<String, String> labels,
    List<Capability> capabilities,
    int workers,
    Map<String, TableSpec> tables,
    Set<String> withheld,
    Map<String, Long> estimatedRows) {
  /** The service of a server's own node. */
  public static final String SERVER_SERVICE = "rollcall";

  private static final int MAX_NAMED = 40;

  public Member {
    labels = Map.copyOf(labels);
    capabilities = List.copyOf(capabilities);
    tables = Map.copyOf(tables);
    withheld = Set.copyOf(withheld);
    estimatedRows = Map.copyOf(estimatedRows);
  }

  /** As in "node a", "nodes a and b", or "nodes a, b, … and 30 more". */
  public static String phrase(Collection<String> ids) {
    List<String> named = new ArrayList<>(new TreeSet<>(ids));
    if (named.size() == 1) {
      return "node " + named.get(0);
    }
    int shown = named.size() > MAX_NAMED ? MAX_NAMED : named.size() - 1;
    String last = named.size() > MAX_NAMED ? named.size() - shown + " more" : named.get(shown);
    return "nodes " + String.join(", ", named.subList(0, shown)) + " and " + last;
  }
}
