package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.TableSpec;
import io.rollcall.internal.protocol.wire.Capability;
import java.util.List;
import java.util.Map;

/**
 * A node that statements await: one that is up, or lost.
 *
 * @param process the same for nodes that share a JVM
 * @param workers how many tasks it runs at once
 * @param tables what the node offers, by table id
 * @param estimatedRows the size of those tables that the node could tell, by table id
 */
public record Member(
    String id,
    String service,
    String process,
    boolean up,
    Map<String, String> labels,
    List<Capability> capabilities,
    int workers,
    Map<String, TableSpec> tables,
    Map<String, Long> estimatedRows) {
  /** The service of a server's own node. */
  public static final String SERVER_SERVICE = "rollcall";

  public Member {
    labels = Map.copyOf(labels);
    capabilities = List.copyOf(capabilities);
    tables = Map.copyOf(tables);
    estimatedRows = Map.copyOf(estimatedRows);
  }
}
